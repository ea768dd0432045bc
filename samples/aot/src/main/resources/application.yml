# The build processes this with no database or Redis. To run it, set SPRING_DATASOURCE_URL, _USERNAME and _PASSWORD for a
# PostgreSQL, SPRING_DATA_REDIS_HOST and IDGEN_PUBLICIDS_KEYS, then: java -Dspring.aot.enabled=true -jar target/aot.jar
spring:
  datasource:
    url: jdbc:postgresql://localhost/aot
  jpa:
    hibernate:
      ddl-auto: update

idgen:
  segment:
    initial-value: 5000
  generators:
    flake:
      strategy: snowflake
    ticket-no:
      strategy: redis-daily
      daily: { zone: UTC }
      format: { prefix: T }
  jpa:
    takeover: { mode: all-at-once }
