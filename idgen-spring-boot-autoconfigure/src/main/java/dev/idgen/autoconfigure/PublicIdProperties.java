package dev.idgen.autoconfigure;

record PublicIdProperties() {}
