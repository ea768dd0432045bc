package dev.idgen.samples.quickstart;

import org.springframework.data.repository.CrudRepository;

interface Orders extends CrudRepository<Order, Long> {}
