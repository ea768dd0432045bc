package dev.idgen.autoconfigure;

record MybatisPlusProperties() {}
