#include "engine/data/arrivals.hpp"
#include "tests/data/files.hpp"
#include "tests/data/packing.hpp"

using namespace takt;
using namespace takt::test;

class FormatsTest : public QObject {
    Q_OBJECT

    /// Row by row, below the headers.
    static QString cells_of(std::string_view bytes) {
        const DataSheet sheet = read_sheet(file_with(bytes, "book"));
        std::string text;
        for (std::size_t row = 0; row < sheet.rows(); ++row)
            for (const Column& column : sheet.columns)
                text.append(column[row]).append(&column == &sheet.columns.back() ? "/" : "|");
        return QString::fromStdString(text);
    }
    static QString refused(std::string_view bytes) {
        return refusal([&] { cells_of(bytes); });
    }

    const std::string headers_ = R"(<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>)";

private Q_SLOTS:
    /// LibreOffice saved both. They have a cover sheet, a title, formulas, and rows that repeat.
    void a_saved_workbook_has_real_dates_and_times() {
        for (const std::string name : {"plant.xlsx", "plant.ods"}) {
            const std::filesystem::path file = TAKT_SOURCE_DIR "/tests/data/workbooks/" + name;
            QCOMPARE(read_sheet_names(file), (std::vector<std::string>{"Cover", "Orders", "Repairs"}));
            const auto orders = load_arrivals(file, {}, TimeUnit::minute);
            QCOMPARE(orders->times, (std::vector{to_ticks(480), to_ticks(480), to_ticks(1440 + 570.5)}));
            QCOMPARE(orders->type_names, (std::vector<std::string>{"Fräse", "Gear 2"}));
            const auto values = [&](std::string_view header) {
                return std::ranges::find(orders->attributes, header, &Arrivals::Attribute::name)->cells().values;
            };
            QCOMPARE(values("work"), (std::vector<double>{12.5, 12.5, 36 * 60}));
            QCOMPARE(values("scrap"), (std::vector<double>{0.05, 0.05, 0.125}));
            QCOMPARE(values("weight"), (std::vector<double>{1.234, 1.234, 2.468}));
            QCOMPARE(values("due"), (std::vector<double>{2880, 2880, 4320}));

            QCOMPARE(*load_sample(file, "hours; sheet: repairs; where: id < 2", TimeUnit::minute), std::vector{90.0});
            VERIFY_SAYS(refusal([&] { load_sample(file, "hours; sheet: Repairs", TimeUnit::minute); }),
                        QString::fromStdString(name + R"(, sheet "Repairs", row 4, column "hours": "#DIV/0!")"));
            VERIFY_SAYS(refusal([&] { load_sample(file, "hours", TimeUnit::minute); }),
                        R"(chooses among "Cover", "Orders", "Repairs")");
            VERIFY_SAYS(refusal([&] { load_arrivals(file, {{"sheet", "Jobs"}}, TimeUnit::minute); }),
                        R"(no sheet "Jobs". It has "Cover")");
        }
    }

    void an_xlsx_cell_is_read_by_its_type_and_format() {
        QCOMPARE(
            cells_of(xlsx_with(headers_ + R"(<row><c s="1"><v>46083.333333333336</v></c><c s="2"><v>0.25</v></c></row>
            <row><c s="3"><v>1.5</v></c><c s="4"><v>0.30000000000000004</v></c></row>
            <row><c t="inlineStr"><is><t>a &amp; b</t></is></c><c t="b"><v>1</v></c></row>
            <row r="9"><c r="B9"><f>A1*2</f><v/></c><c r="C9" t="str"><f>A1</f><v>7</v></c></row>)")),
            "2026-03-02 8:00|6:00|/36:00:00|0.3|/a & b|TRUE|/|=A1*2|7/");
        QCOMPARE(
            cells_of(xlsx_with(headers_ + R"(<row><c s="1"><v>44621</v></c></row>)", R"(<workbookPr date1904="1"/>)")),
            "2026-03-02|/");
    }

    void an_ods_cell_may_repeat_and_have_a_comment() {
        QCOMPARE(
            cells_of(ods_with(
                R"(<table-row number-rows-repeated="2"><table-cell value-type="float" value="1" number-columns-repeated="2"/>
            <table-cell value-type="string"><annotation><p>note</p></annotation><p>a<s c="2"/><span>b</span></p></table-cell>
            <table-cell number-columns-repeated="16000"/></table-row><table-row number-rows-repeated="1048000"><table-cell/></table-row>)")),
            "1|1|a  b/1|1|a  b/");
    }

    void a_workbook_past_the_limits_is_refused() {
        std::string bytes = xlsx_with(headers_);
        // The last entry of the list of contents states its size 24 bytes in.
        const std::size_t size_at = bytes.rfind("PK\x01\x02") + 24;
        VERIFY_SAYS(refused(bytes.replace(size_at, 4, "\xFF\xFF\xFF\x7F")), "unpacks to more than the limit of 512 MB");
        VERIFY_SAYS(refused(bytes.replace(size_at, 4, std::string("\x09\0\0\0", 4))), "is damaged");
        VERIFY_SAYS(refused(bytes.substr(0, bytes.size() / 2)), "is damaged or cut short");
        VERIFY_SAYS(refused(xlsx_with(R"(<row><c r="XFD1"><v>1</v></c></row>)")), "limit of 2000 columns");
        VERIFY_SAYS(
            refused(ods_with(
                R"(<table-row number-rows-repeated="999999999"><table-cell><p>1</p></table-cell></table-row>)")),
            "limit of 100000000 cells");
        VERIFY_SAYS(refused(zipped({{"a.csv", "time\n1\n"}})), "not a kind of file");
        VERIFY_SAYS(refused("\xD0\xCF\x11\xE0"), "Save it as .xlsx");
    }

    void a_gzipped_file_is_held_to_the_limit_as_it_unpacks() {
        const std::string packed = gzipped("time,work\n1,2\n");
        QCOMPARE(cells_of(packed), "1|2/");
        VERIFY_SAYS(refused(packed.substr(0, packed.size() - 5)), "damaged or cut short");
        const std::string megabyte = gzipped(std::string(1 << 20, '1'));
        std::string many;
        for (int n = 0; n < 513; ++n)
            many += megabyte;
        VERIFY_SAYS(refused(many), "unpacks to more than the limit of 512 MB");
    }

    void an_xes_log_has_a_row_for_each_event() {
        const std::string log =
            R"(<?xml version="1.0"?><log><global scope="event"><string key="concept:name" value="?"/></global>
            <trace><event><string key="concept:name" value="Cut &amp; fold"><int key="nested" value="9"/></string></event>
            <event><int key="size" value="3"/><string key="concept:name" value="Sew"/></event><string key="concept:name" value="A"/></trace>
            <trace><event><string key="concept:name" value="Sew"/></event></trace></log>)";
        QCOMPARE(cells_of(log), "Cut & fold||A/Sew|3|A/Sew||trace 2/");
        QCOMPARE(cells_of(gzipped(log)), cells_of(log));
        VERIFY_SAYS(refused(log.substr(0, log.size() - 3)), "book, line 4: the XML is damaged");
    }

    void xml_entities_are_not_followed() {
        const std::string other = file_with("Cut").string();
        for (const std::string& entity : {std::string(R"("Cut")"), "SYSTEM \"" + other + '"'})
            VERIFY_SAYS(refused("<!DOCTYPE log [<!ENTITY a " + entity + ">]><log><trace>&a;</trace></log>"),
                        "defines XML entities");
    }
};

TAKT_TEST(FormatsTest)
#include "formats_test.moc"
