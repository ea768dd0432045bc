package dev.idgen.tests;

import static dev.idgen.tests.MybatisTakeoverTest.ALL_AT_ONCE;
import static dev.idgen.tests.MybatisTakeoverTest.FIRST;
import static dev.idgen.tests.MybatisTakeoverTest.LAST;
import static dev.idgen.tests.MybatisTakeoverTest.START;
import static dev.idgen.tests.Stacks.database;
import static dev.idgen.tests.Stacks.mybatis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.DistributedId;
import dev.idgen.servers.Database;
import dev.idgen.servers.Engine;
import java.util.List;
import org.apache.ibatis.annotations.InsertProvider;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.SelectKey;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mybatis.dynamic.sql.BasicColumn;
import org.mybatis.dynamic.sql.SqlColumn;
import org.mybatis.dynamic.sql.SqlTable;
import org.mybatis.dynamic.sql.insert.render.InsertStatementProvider;
import org.mybatis.dynamic.sql.util.SqlProviderAdapter;
import org.mybatis.dynamic.sql.util.mybatis3.CommonInsertMapper;
import org.mybatis.dynamic.sql.util.mybatis3.MyBatis3Utils;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Mappers as MyBatis Generator writes them for Dynamic SQL. */
@ExtendWith(OutputCaptureExtension.class)
class DynamicSqlTest {

    private static final SqlTable PETS = SqlTable.of("pets");
    private static final SqlColumn<Long> ID = PETS.column("id");
    private static final SqlColumn<String> NAME = PETS.column("name");

    private final Database database = database(
            Engine.H2,
            "create table pets (id bigint auto_increment primary key, name varchar(9))",
            "insert into pets (name) values ('old')");

    static class Pet {
        Long id;
        String name = "Rex";
    }

    interface Pets {
        BasicColumn[] selectList = BasicColumn.columnList(ID, NAME);

        @InsertProvider(type = SqlProviderAdapter.class, method = "insert")
        @SelectKey(
                statement = "select last_insert_id()",
                keyProperty = "row.id",
                before = false,
                resultType = Long.class)
        int insert(InsertStatementProvider<Pet> statement);

        @InsertProvider(type = SqlProviderAdapter.class, method = "insertMultipleWithGeneratedKeys")
        @Options(useGeneratedKeys = true, keyProperty = "records.id")
        int insertMultiple(@Param("insertStatement") String statement, @Param("records") List<Pet> records);
    }

    @Test
    void aTakeoverFindsTheTableAtStartUp(CapturedOutput log) {
        List<Pet> all = List.of(new Pet(), new Pet(), new Pet());
        try (App app = mybatis(database, Pets.class)
                .with(ALL_AT_ONCE, START, "spring.main.lazy-initialization=true")
                .start()) {
            assertThat(log).contains("Pet.id");
            Pets pets = app.bean(Pets.class);

            MyBatis3Utils.insert(
                    pets::insert, all.get(0), PETS, row -> row.map(NAME).toProperty("name"));
            MyBatis3Utils.insertMultipleWithGeneratedKeys(
                    pets::insertMultiple,
                    all.subList(1, 3),
                    PETS,
                    rows -> rows.map(NAME).toProperty("name"));
        }

        assertThat(database.queryLongs("select id from pets where id > 1 order by id"))
                .containsExactly(FIRST, FIRST + 1, FIRST + 2)
                .isEqualTo(all.stream().map(pet -> pet.id).toList());
    }

    static class Dog {
        @DistributedId
        Long id;

        String name = "Rex";
    }

    interface Dogs extends CommonInsertMapper<Dog> {}

    @Test
    void anAnnotatedIdThatIsOnlyWrittenWhenPresentIsFilled() {
        Dog dog = new Dog();
        try (App app = mybatis(database, Dogs.class).with(START).start()) {
            MyBatis3Utils.insert(
                    app.bean(Dogs.class)::insert,
                    dog,
                    PETS,
                    row -> row.map(ID)
                            .toPropertyWhenPresent("id", () -> dog.id)
                            .map(NAME)
                            .toProperty("name"));
        }

        assertThat(dog.id).isBetween(FIRST, LAST).isEqualTo(database.queryLong("select max(id) from pets"));
    }
}
