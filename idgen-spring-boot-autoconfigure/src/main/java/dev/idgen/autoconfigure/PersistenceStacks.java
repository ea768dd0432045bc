package dev.idgen.autoconfigure;

import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@Configuration(proxyBeanMethods = false)
@Import({MybatisConfiguration.class, DataJdbcConfiguration.class, ShardingSphereConfiguration.class})
final class PersistenceStacks {}
