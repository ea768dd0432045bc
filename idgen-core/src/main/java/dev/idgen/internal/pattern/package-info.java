/** Writes ids by a pattern such as <code>SO-{date:yyyyMMdd}-{number:4}</code>, and reads them back. */
@NullMarked
package dev.idgen.internal.pattern;

import org.jspecify.annotations.NullMarked;
