/** The cipher of public ids, and their way into controllers. Internal. */
@NullMarked
package dev.idgen.publicid;

import org.jspecify.annotations.NullMarked;
