/** Metrics, health and the actuator endpoint. Internal. */
@NullMarked
package dev.idgen.monitor;

import org.jspecify.annotations.NullMarked;
