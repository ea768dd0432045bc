package dev.idgen.autoconfigure;

import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
final class PersistenceStacks {}
