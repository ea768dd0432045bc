shards:
  ds0: jdbc:h2:mem:ds0;MODE=MySQL;DATABASE_TO_UPPER=FALSE
  ds1: jdbc:h2:mem:ds1;MODE=MySQL;DATABASE_TO_UPPER=FALSE
  username: sa
  password: ""

idgen:
  ledger.jdbc:
    url: ${shards.ds0}
    username: ${shards.username}
    password: ${shards.password}
  generators:
    order:
      segment: { shards: 100 }

spring:
  main.banner-mode: "off"
  jpa.hibernate.ddl-auto: none

logging.level: { root: warn, dev.idgen: info }
