databaseChangeLog:
  - changeSet:
      id: 1
      author: test
      changes:
        - customChange:
            class: dev.idgen.tests.MigrationIdsTest$Change
