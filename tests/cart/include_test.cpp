#include <map>

#include "base/concat.h"
#include "cart/load.h"
#include "support/refusal.h"

namespace cantrip::cart {
namespace {

Result<Cart> load(const std::string& code) {
  static const std::map<std::string, std::string> files = {
      {"a.lua", "\ufeffa=1\r\nb='♥'"},
      {"my lib/é.lua", "c=1\n"},
      {"empty.lua", ""},
      {"tabs.p8", "pico-8 cartridge\n__lua__\nt=0\n-->8\nt=1\nu=1\n-->8\nt=2\n__gfx__\n11\n"},
      {"bare.p8", "x=1\n-->8\ny=2\n"},
      {"headless.p8", "__lua__\nx=1\n__gfx__\n11\n"},
      {"nested.lua", "\n#include a.lua\n"},
      {"large.lua", std::string(max_code_size / 2, ' ')},
  };
  return load_cart("cart.p8", "pico-8 cartridge\nversion 43\n__lua__\n" + code,
                   [](const std::string& path) -> Result<IncludedFile> {
                     if (!files.contains(path)) return Error{{}, "missing"};
                     return IncludedFile{path, files.at(path)};
                   });
}

std::string text(const std::string& code) {
  const Result<Cart> cart = load(code);
  return cart ? cart->source.text : cart.error().describe();
}

TEST_CASE("included lines are traced to their files") {
  const Source source =
      load("x=1\n#include a.lua\n#include empty.lua\ny=1\n#include tabs.p8:1\n")->source;
  CHECK(source.text == "x=1\na=1\nb='\x87'\ny=1\nt=1\nu=1");
  CHECK(source.place(1) == Place{"cart.p8", 4});
  CHECK(source.place(3) == Place{"a.lua", 2});
  CHECK(source.place(4) == Place{"cart.p8", 7});
  CHECK(source.place(6) == Place{"tabs.p8", 6});
}

TEST_CASE("a directive can be written in many ways") {
  for (const char* line : {"#include my lib/é.lua", " \t#INCLUDE\tmy lib\\é.lua  ",
                           "#include \"my lib/é.lua\" -- why", "#include 'my lib/é.lua'"}) {
    CHECK(text(line) == "c=1");
  }
}

TEST_CASE("a whole cart or one tab can be included") {
  CHECK(text("#include tabs.p8") == "t=0\n-->8\nt=1\nu=1\n-->8\nt=2");
  CHECK(text("#include tabs.p8:0") == "t=0");
  CHECK(text("#include tabs.p8:2") == "t=2");
}

TEST_CASE("a tab that does not exist adds nothing but a warning") {
  const Result<Cart> cart = load("#include tabs.p8:a\nx=1");
  REQUIRE(cart);
  CHECK(cart->source.text == "x=1");
  REQUIRE(cart->warnings.size() == 1);
  CHECK(cart->warnings[0].message.find("no tab 10") != std::string::npos);
}

TEST_CASE("an included .p8 needs no header") {
  CHECK(text("#include bare.p8") == "x=1\n-->8\ny=2");
  CHECK(text("#include bare.p8:1") == "y=2");
  CHECK(text("#include headless.p8") == "x=1");
}

TEST_CASE("inside a string or a comment it is only text") {
  for (const char* code : {"--[[\n#include no.lua\n]]", "s=[=[]]\n#include no.lua\n]=]",
                           "s='a\\\n#include no.lua'", "-- #include no.lua", "n=\n#included"}) {
    CHECK(text(code) == code);
  }
  for (const std::string code : {"-- [[", "s='[['", "s=\"\\\"[[\"", "//[[", "--[[ ]] t[a[1]]=1"}) {
    CHECK(text(code + "\n#include tabs.p8:0") == code + "\nt=0");
  }
}

TEST_CASE("a failure names the line") {
  CHECK(text("\n#include no.lua") == "cart.p8:5: cannot include no.lua: missing");
  CHECK(refusal(load("#include nested.lua")) == Contains("nested.lua:2: an included file cannot"));
  CHECK(refusal(load("#include cantrip/no.lua")) == Contains("no such library"));
}

TEST_CASE("cantrip's libraries need no resolver") {
  REQUIRE(!library_files().files.empty());
  for (const EmbeddedFile& library : library_files().files) {
    const Result<Cart> cart = load_cart("a.lua", concat("#include cantrip/", library.path));
    REQUIRE(cart);
    CHECK(cart->source.place(1) == Place{concat("cantrip/", library.path), 1});
  }
}

TEST_CASE("includes have limits") {
  CHECK(load("#include large.lua"));
  CHECK(refusal(load("#include large.lua\n#include large.lua")) == Contains("too much code"));
  std::string code;
  for (int i = 0; i < max_includes; ++i) code += "#include empty.lua\n";
  CHECK(load(code));
  CHECK(refusal(load(code + "#include empty.lua")) == Contains("limit is 1024"));
}

}  // namespace
}  // namespace cantrip::cart
