#include "scene/text.h"

#include "tests/support/files.h"
#include "tests/support/test.h"

using namespace cueline::scene;
using namespace cueline::test;
using namespace std::string_literals;

TEST_CASE("text is read as editors save it") {
    CHECK(decoded("", "x").empty());
    CHECK(decoded("\xEF\xBB\xBFone\r\ntwo\rthree", "x") == "one\ntwo\nthree");
    CHECK(decoded("\xEF\xBB\xBF\xEF\xBB\xBF{", "x") == "{");
    CHECK(decoded("\xFF\xFE{\0\xE9\0\x3D\xD8\x00\xDE"s, "x") == "{é😀");
    CHECK(decoded("\xFE\xFF\0{\0\xE9"s, "x") == "{é");
    CHECK(decoded("{\0\xE9\0"s, "x") == "{é");
    CHECK(decoded("\0{\0\xE9"s, "x") == "{é");
}

TEST_CASE("bytes that are not text are refused at their place") {
    const auto of = [](const std::string& bytes) { return refusal([&] { decoded(bytes, "x"); }); };
    CHECK(of("{\r\n é caf\xE9 ") == "x:2:7: this is not UTF-8 text; save the file as UTF-8");
    CHECK(of("caf\xE9").starts_with("x:1:4: this is not UTF-8"));
    CHECK(of("one\0two"s).starts_with("x:1:4: this is not UTF-8"));
    CHECK(of("\xFF\xFE\0\0{\0\0\0"s).starts_with("x:1:1: this is not UTF-8"));
    CHECK(of("{\0\x00\xDE}\0"s).starts_with("x:1:2: this is not UTF-8"));
    CHECK(of("\xFF\xFE{\0\n\0}"s) == "x:2:1: the file ends in the middle of a character");
}

TEST_CASE("case is changed and folded in every script") {
    CHECK(folded("ZOË") == folded("Zoë"));
    CHECK(folded("STRAUSS") == folded("Strauß"));
    CHECK(folded("ΟΔΥΣΣΕΑΣ") == folded("οδυσσεας"));
    CHECK(folded("ZOE") != folded("Zoë"));
    CHECK(lowered("ЗОЯ Strauß") == "зоя strauß");
    CHECK(in_capitals("José") == "JOSÉ");
    CHECK(lowered("CAF\xE9.BVH") == "caf\xE9.bvh");
    CHECK(suggestion("ЗОЯ", {"ada", "зоя"}) == "; did you mean \"зоя\"?");
}
