/** The ledger in ZooKeeper. Internal. */
@NullMarked
package dev.idgen.ledger.zookeeper;

import org.jspecify.annotations.NullMarked;
