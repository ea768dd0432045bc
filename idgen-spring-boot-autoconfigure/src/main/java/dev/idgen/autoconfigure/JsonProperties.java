package dev.idgen.autoconfigure;

record JsonProperties() {}
