package dev.idgen.tests;

import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;

/** A mapper that leaves its ids to the database. Its other statements are in Members.xml. */
interface Members {

    class Member {
        Long memberId;
        String name;

        Member(String name) {
            this.name = name;
        }
    }

    void insertIfSet(Member member);

    void insertTrimmed(@Param("member") Member member, @Param("visits") Integer visits);

    void insertAll(List<Member> members);

    void save(Member member);

    @Insert("insert into members (name) values (#{name})")
    @Options(useGeneratedKeys = true, keyProperty = "memberId")
    void insert(Member member);

    @Insert("insert into members values (default, #{name}, 0)")
    @Options(useGeneratedKeys = true, keyProperty = "memberId")
    void insertByPosition(Member member);

    @Insert("insert into members (name) values (#{name})")
    @Options(useGeneratedKeys = true, keyProperty = "id")
    void insertMap(Map<String, Object> member);

    @Insert("insert into members (name) values (#{name})")
    void insertName(String name);

    @Insert("insert into members (name) select concat(name, ' again') from members where name = #{name}")
    @Options(useGeneratedKeys = true, keyProperty = "memberId")
    void copy(Member member);
}
