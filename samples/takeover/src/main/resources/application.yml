idgen:
  jpa:
    takeover:
      mode: rolling

spring.jpa.hibernate.ddl-auto: validate
