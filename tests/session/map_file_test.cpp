#include "session/assets/map_file.h"

#include "base/concat.h"
#include "support/disk.h"
#include "support/refusal.h"

namespace cantrip::session {
namespace {

// As "1 2/3 4".
std::string cells(const std::string& text) {
  const Result<MapFile> map = decode_map_file(disk(), "map", text);
  if (!map) return map.error().describe();
  std::string shown;
  for (size_t i = 0; i < map->cells.size(); ++i) {
    shown += concat(i == 0 ? "" : i % map->width == 0 ? "/" : " ", map->cells[i]);
  }
  return shown;
}

std::string tmx(const std::string& layers, const std::string& tileset = "firstgid='1'") {
  return concat("<?xml version=\"1.0\"?>\n<!-- it's <b> -->\n",
                "<map tilewidth=\"8\" width=\"2\" height=\"2\"><tileset ", tileset, "/>", layers,
                "</map>");
}

std::string layer(const std::string& data) { return "<layer name='a>b'>" + data + "</layer>"; }

TEST_CASE("CSV reads the same as spreadsheets save it") {
  for (const char* csv : {
           "1,0,2\n0,0,0\n3,4,0\n",
           "\ufeff1,,2\r\n,,\r\n3,4,\r\n,,\r\n\r\n",
           "sep=;\n1,0;0,0;2,0\n;;\n3,0;4,0",
           "1\t\t2\n\t\t\n3\t4\n",
           "\"1\", \"-1\", \"2\",\n\n0\n=\"3\",'4\n",
           "Level 1, the cave\n,,\nA,B,C\n1.0,0,0x2\n0\n3E+00,4\n",
           ",0,1,2\n0,1,0,2\n1,0,0,0\n2,3,4,0\n",
           ";1;2;3\n1;1;;2\n2;;;\n3;3;4;\n",
           "1  0 2\n0\n3 4\n",
       }) {
    CHECK(cells(csv) == "1 0 2/0 0 0/3 4 0");
  }
  CHECK(cells(",\n,5\n") == "0 0/0 5");
  CHECK(cells(",1,2,3\n1\n2\n2") == "0 1 2 3/1 0 0 0/2 0 0 0/2 0 0 0");
}

TEST_CASE("a bad cell or size is named") {
  CHECK(cells("1,2\n\n3,256") ==
        "map:3: column 2 is '256', which is not a sprite number from 0 to 255");
  CHECK(refusal(decode_map_file(disk(), "map", "1;2\n1.5;2")) ==
        Contains("map:2: column 1 is '1.5'"));
  CHECK(refusal(decode_map_file(disk(), "map", "1,wall")) == Contains("'wall'"));
  CHECK(cells("hello") == "map: not a map: it has no sprite numbers");
  CHECK(cells(std::string(128, ',') + "1") ==
        "map: the map is 129x1, and there is room for 128x64");
}

TEST_CASE("every layer format of Tiled gives the same map") {
  for (const char* data : {
           "<data encoding='csv'>\n2,0,\n18,256\n</data>",
           "<data><tile gid='2'/><tile/><tile gid='18'/><tile gid='256'/></data>",
           "<data encoding='base64'>\n AgAAAAAAAAASAAAAAAEAAA==\n</data>",
           "<data encoding='base64' compression='zlib'>eJxjYoAAIRDByMAAAADDABY=</data>",
           ("<data encoding='base64' compression='gzip'>"
            "H4sIAAAAAAACA2NigAAhEMHIwAAAVzJHVBAAAAA=</data>"),
       }) {
    CHECK(cells(tmx(layer(data))) == "1 0/17 255");
  }
  const std::string json = R"({"width":2,"height":2,"tilesets":[{"firstgid":1}],"layers":[)";
  CHECK(
      cells(json + R"({"layers":[{"data":[2,0,18,256]}]},{"visible":false,"data":[9,9,9,9]}]})") ==
      "1 0/17 255");
  CHECK(cells(json + R"({"compression":"zlib","data":"eJxjYoAAIRDByMAAAADDABY="}]})") ==
        "1 0/17 255");
}

TEST_CASE("visible layers are merged, and flips are noted") {
  const std::string text =
      tmx(layer("<data>2,2,2,2</data>") + layer("<data>0,2147483651,0,0</data>") +
          "<group visible='0'>" + layer("<data>9,9,9,9</data>") + "</group>" +
          layer("<data>0,0,0,4</data>"));
  CHECK(cells(text) == "1 2/1 3");
  CHECK(decode_map_file(disk(), "map", text)->notes.size() == 2);
}

TEST_CASE("tiles count from their tileset, which may be narrower than the sheet") {
  CHECK(cells(tmx(layer("<data>11,12,15,0</data>"), "firstgid='11' columns='4'")) == "0 1/16 0");
}

TEST_CASE("a CSV from Tiled can have flipped tiles") {
  const char* const csv = "-2147483647,1073741826\n-536870909,2147483652";
  CHECK(cells(csv) == "1 2/3 4");
  CHECK(decode_map_file(disk(), "map", csv)->notes.size() == 1);
  CHECK(refusal(decode_map_file(disk(), "map", "1,-2")) == Contains("'-2'"));
}

TEST_CASE("the XML of a map may be written in any way") {
  CHECK(cells(tmx(layer("<data>2,<!-- 9, -->3,<![CDATA[4]]>,&#53;</data>"))) == "1 2/3 4");
}

TEST_CASE("what a cart cannot take from Tiled is refused with the fix") {
  const auto verdict = [](const std::string& text) {
    return refusal(decode_map_file(disk(), "map", text));
  };
  CHECK(verdict(tmx(layer("<data>1,1,1,257</data>"))) == Contains("1,1 would be sprite 256"));
  CHECK(verdict(tmx(layer("<data>1,1,1</data>"))) == Contains("3 tiles"));
  CHECK(verdict(tmx(layer("<data encoding='base64' compression='zstd'/>"))) ==
        Contains("CSV or zlib"));
  CHECK(verdict(tmx("").substr(0, 90)) == Contains("cut off"));
  CHECK(verdict(R"({"width":1,"height":1,"layers":[{"data":[1]}],
                    "tilesets":[{"name":"t","tilewidth":5,"tileheight":5}]})") ==
        Contains("the tileset 't' has tiles of 5x5 pixels"));
  CHECK(verdict(R"({"infinite":true})") == Contains("untick"));
  CHECK(verdict(R"({"width":"2","layers":[1,{"data":{}}]})") == Contains("no cells"));
}

}  // namespace
}  // namespace cantrip::session
