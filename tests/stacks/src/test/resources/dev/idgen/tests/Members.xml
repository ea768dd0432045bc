<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="dev.idgen.tests.Members">

  <insert id="insertIfSet" useGeneratedKeys="true" keyProperty="memberId">
    insert into members (
      <if test="memberId != null and memberId != 0">member_id,</if>
      <if test="name != null">name,</if>
      visits
    ) values (
      <if test="memberId != null and memberId != 0">#{memberId},</if>
      <if test="name != null">#{name},</if>
      0
    )
  </insert>

  <insert id="insertTrimmed" useGeneratedKeys="true" keyProperty="member.memberId">
    insert into members
    <trim prefix="(" suffix=")" suffixOverrides=",">
      <if test="member.name != null">name,</if>
      <if test="visits != null">visits,</if>
    </trim>
    <trim prefix="values (" suffix=")" suffixOverrides=",">
      <if test="member.name != null">#{member.name,jdbcType=VARCHAR},</if>
      <if test="visits != null">#{visits},</if>
    </trim>
  </insert>

  <insert id="insertAll" useGeneratedKeys="true" keyProperty="memberId">
    insert into members (member_id, name) values
    <foreach collection="list" item="each" separator=",">(#{each.memberId}, #{each.name})</foreach>
  </insert>

  <insert id="save" useGeneratedKeys="true" keyProperty="memberId">
    <if test="memberId == null">insert into members (name) values (#{name})</if>
    <if test="memberId != null">update members set visits = 7 where member_id = #{memberId}</if>
  </insert>
</mapper>
