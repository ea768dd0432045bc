rules:
  - !SHARDING
    tables:
      users:
        actualDataNodes: ds0.users_${(0..99).step(2)},ds1.users_${(1..99).step(2)}
        tableStrategy:
          standard: { shardingColumn: id, shardingAlgorithmName: users }
        keyGenerateStrategy: { column: id, keyGeneratorName: idgen }
      orders:
        actualDataNodes: ds0.orders_${(0..99).step(2)},ds1.orders_${(1..99).step(2)}
        tableStrategy:
          standard: { shardingColumn: id, shardingAlgorithmName: orders }
    defaultDatabaseStrategy:
      standard: { shardingColumn: id, shardingAlgorithmName: database }
    shardingAlgorithms:
      database: { type: INLINE, props: { algorithm-expression: "ds${id % 2}" } }
      users: { type: INLINE, props: { algorithm-expression: "users_${id % 100}" } }
      orders: { type: INLINE, props: { algorithm-expression: "orders_${id % 100}" } }
    keyGenerators:
      idgen: { type: IDGEN }
