#pragma once

#include <zip.h>
#include <zlib.h>

#include <map>
#include <string>

// Packed files and workbooks from their texts.
namespace takt::test {

inline std::string gzipped(std::string text) {
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, text.size()), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(text.data());
    stream.avail_in = text.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

inline std::string zipped(const std::map<std::string, std::string>& parts) {
    zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_source_keep(buffer);
    zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
    for (const auto& [name, text] : parts)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
    zip_close(archive);
    zip_stat_t facts;
    zip_source_stat(buffer, &facts);
    std::string bytes(facts.size, '\0');
    zip_source_open(buffer);
    zip_source_read(buffer, bytes.data(), bytes.size());
    zip_source_close(buffer);
    zip_source_free(buffer);
    return bytes;
}

/// Its shared strings are "time" and "work". Its styles are 0 plain, 1 date and time, 2 h:mm, 3 [h]:mm and 4 0.0
/// "days".
inline std::string xlsx_with(const std::string& rows, const std::string& settings = {}) {
    return zipped(
        {{"_rels/.rels",
          R"(<Relationships><Relationship Id="1" Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>)"},
         {"xl/_rels/workbook.xml.rels", R"(<Relationships><Relationship Id="a" Type="x/worksheet" Target="/xl/one.xml"/>
            <Relationship Id="b" Type="x/styles" Target="styles.xml"/>
            <Relationship Id="c" Type="x/sharedStrings" Target="texts.xml"/></Relationships>)"},
         {"xl/workbook.xml", "<workbook>" + settings + R"(<sheets><sheet name="Lists" state="hidden" r:id="none"/>
            <sheet name="Log" r:id="a"/></sheets></workbook>)"},
         {"xl/texts.xml",
          "<sst><si><r><t>ti</t></r><r><t>me</t></r><rPh><t>taimu</t></rPh></si><si><t>work</t></si></sst>"},
         {"xl/styles.xml", R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[h]:mm"/>
            <numFmt numFmtId="165" formatCode="[Red]0.0 &quot;days&quot;"/></numFmts>
            <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/>
            <xf numFmtId="20"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>)"},
         {"xl/one.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"}});
}

inline std::string ods_with(const std::string& rows) {
    return zipped({{"content.xml", R"(<document><body><spreadsheet><table name="Log">)" + rows +
                                       "</table></spreadsheet></body></document>"}});
}

} // namespace takt::test
