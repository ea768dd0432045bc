/** Finds what controllers read and write, and refuses at start-up where a plain id would pass. */
@NullMarked
package dev.idgen.internal.controllers;

import org.jspecify.annotations.NullMarked;
