#include "engine/import/gpss/report.hpp"
#include "engine/io/model_file.hpp"
#include "tests/data/gpss_programs.hpp"

#include <fmt/ranges.h>

#include <ranges>

using namespace takt;
using namespace takt::test;

/// How programs are read, what they are drawn as, and what is refused.
class GpssReadingTest : public QObject {
    Q_OBJECT

    static constexpr const char* barbershop = "; A barbershop\n\n"
                                              "  GENERATE 18,6 ; clients come\n  QUEUE Chairs\n  SEIZE Barber\n"
                                              "  DEPART Chairs\n* The haircut\n  ADVANCE 16,4\n  RELEASE Barber\n"
                                              "  TERMINATE\n  GENERATE 480\n  TERMINATE 1\n  START 1\n";

    static std::string blocks_of(const Model& model) {
        return fmt::to_string(fmt::join(std::views::transform(model.blocks, &Block::name), ", "));
    }

    static std::string time_of(const std::string& definitions, const std::string& operands) {
        return translated(definitions + " / GENERATE 5 / Work ADVANCE " + operands + " / TERMINATE 1 / START 1")
            .model.block("Work")
            ->fields["time"]
            .text;
    }

    static QString warnings_of(const std::string& program) {
        return fmt::to_string(fmt::join(translated(program).warnings, "\n")).c_str();
    }

private Q_SLOTS:
    void the_barbershop_is_four_blocks_with_its_lines_as_notes() {
        const auto file = file_with(barbershop);
        const Imported imported = import_model(file, file.parent_path());
        const Model& model = imported.model;
        QCOMPARE(blocks_of(model), "Arrivals, Chairs, Barber, Out");
        QCOMPARE(model.run.end, "480");
        QCOMPARE(model.block("Barber")->fields["time"].text, "16 ± 4");
        QCOMPARE(model.block("Arrivals")->fields["notes"].text, "Line 3: GENERATE 18,6 ; clients come");
        VERIFY_SAYS(model.block("Barber")->fields["notes"].text.c_str(), "The haircut\nLine 8: ADVANCE 16,4");
        VERIFY_SAYS(model.notes.c_str(), "A barbershop");
        QVERIFY(imported.warnings.empty() && model.variables.empty() && model.resources.empty());
        QCOMPARE(model.layout.size(), 4U);
        QCOMPARE(model_text(parse_model(model_text(model))), model_text(model));
    }

    void dialects_give_the_same_blocks() {
        const std::string usual =
            "generate 4 / Back: seize Desk / advance 2#1 / release Desk / transfer .5,,Back / terminate 1";
        for (const std::string& program :
             {usual,
              std::string("10 GENERATE 4\r\n20 BACK SEIZE Desk\r\n30 ADVANCE (2*1)\r\n40 RELEASE DESK is free\r\n"
                          "50 TRANSFER 500, ,BACK\r\n60 TERMINATE 1\r\n\x1A"),
              std::string("\uFEFF\tGENERATE\t4 / Back: / \tSEIZE Desk / ADVANCE 2;x / RELEASE Desk / TRANSFER "
                          "0.5,,Back / TERMINATE 1")}) {
            const Model model = translated(program).model;
            QCOMPARE(blocks_of(model), "Arrivals, Wait for Desk, Desk, Out");
            QCOMPARE(model.block("Desk")->fields["time"].text, "2");
            QVERIFY(model.links == translated(usual).model.links);
        }
    }

    void a_file_of_gpss_world_is_read_in_the_code_page_of_each_font() {
        const std::string file =
            std::string("\xD3\x07\0\0", 4) + std::string(60, '\0') +
            R"({\rtf1\ansi\ansicpg1251{\fonttbl{\f0\fcharset0 Courier;}{\f1\fcharset204{\*\fname X;}Y;}})"
            R"(\f0 GENERATE\tab 5 ; \f1\'c4\'e0 \f0\'e9 \u8364?\par)"
            "\r\n"
            R"(ADVANCE 1\par TERMINATE 1\par START 2})";
        const Model model = translate_gpss(file, "test.gps").model;
        QCOMPARE(model.blocks[0].fields["notes"].text, "Line 1: GENERATE 5 ; Да é €");
        VERIFY_SAYS(refusal([&] { translate_gpss(file.substr(0, file.size() - 3), "test.gps"); }), "cut short");
    }

    void a_log_of_activities_is_no_program() {
        QVERIFY(!is_gpss_program(
            file_with("activity,time\nGenerate report,1\nAdvance payment,2\nGenerate,3\nTerminate,4\n")));
        QVERIFY(is_gpss_program(file_with(barbershop)));
    }

    void times_keep_their_meaning() {
        QCOMPARE(time_of("", "(Exponential(1,2,30))"), "2 + exponential(30)");
        QCOMPARE(time_of("", "(Triangular(1,2,9,4))"), "triangular(2, 4, 9)");
        QCOMPARE(time_of("", "(Gamma(1,0,5,3))"), "gamma(15, 3)");
        QCOMPARE(time_of("", "RVEXPO(2,7)"), "exponential(7)");
        QCOMPARE(time_of("mean EQU 6", "mean,2"), "mean ± 2");
        QCOMPARE(time_of("A VARIABLE 2 + RN1 @ 3 # 2", "V$A"), "2 + integer(0, 999) % 6");
        QCOMPARE(time_of("A FUNCTION RN1,D2 / .3,5/1,8", "FN$A"), "discrete(5, 0.3, 8, 0.7)");
        // Beyond its last point a function keeps its value, and one that falls is no inverse of a distribution.
        QCOMPARE(time_of("A FUNCTION RN1,C2 / 0,0/.9,3", "10,FN$A"), "10 * empirical(0, 0, 3, 0.9, 3, 1)");
        QCOMPARE(time_of("A FUNCTION RN1,C3 / 0,0/.8,2 / 1,1", "FN$A"),
                 "discrete(uniform(0, 2), 0.8, uniform(1, 2), 0.2)");
        QCOMPARE(time_of("A VARIABLE 7/2", "V$A"), "3.5");
        QCOMPARE(translated("SIMULATE / A VARIABLE 7/2*2 / GENERATE V$A / ADVANCE 1 / TERMINATE 1 / START 1 / END")
                     .model.blocks[0]
                     .fields["interval"]
                     .text,
                 "6");
    }

    void a_share_with_one_destination_sends_the_rest_there() {
        const Imported imported = translated("GENERATE 1,1 / TRANSFER .1,Most / Few TERMINATE / Most TERMINATE");
        QCOMPARE(imported.model.links[0].to + ' ' + imported.model.links[0].weight, "Most 90");
        QCOMPARE(imported.model.links[1].to + ' ' + imported.model.links[1].weight, "Few 10");
        VERIFY_SAYS(imported.warnings.at(0).c_str(), "line 2: as in GPSS");
    }

    void one_name_may_be_a_label_a_facility_and_a_queue() {
        const std::string program =
            "GENERATE 2 / QUEUE A / SEIZE A / DEPART A / ADVANCE 1 / RELEASE A / A TERMINATE 1 / START 3";
        QCOMPARE(blocks_of(translated(program).model), "Arrivals, A queue, A, A 2");
        QCOMPARE(run_program(program)("FC$A"), 3.0);
    }

    void kinds_of_client_share_one_queue_and_facility() {
        // The first two come at 1. The urgent one is served until 3, the other until 8.
        const std::string body = "QUEUE Line / SEIZE Clerk / DEPART Line / ADVANCE {} / RELEASE Clerk / TERMINATE / ";
        const std::string program =
            fmt::format(fmt::runtime("GENERATE 1,,,1 / " + body + "GENERATE 1,,,1,1 / " + body), 5, 2) +
            "GENERATE 10 / TERMINATE 1";
        QCOMPARE(blocks_of(translated(program).model), "Arrivals, Line, Clerk, Out, Arrivals 2");
        QCOMPARE(run_program(program)("FR$CLERK"), 700.0);
        QCOMPARE(run_program(program)("QT$LINE"), 1.0);
    }

    void the_report_lists_numbers_in_their_order() {
        const Model model = translated("GENERATE 1 / QUEUE A / QUEUE 10 / QUEUE 9 / TERMINATE").model;
        QVERIFY((gpss::report_tables(model).at(0).names == std::vector<std::string>{"9", "10", "A"}));
    }

    void runs_become_scenarios() {
        const Model model =
            translated("Desks STORAGE 1 / In GENERATE 4 / ENTER Desks / ADVANCE 3 / LEAVE Desks / TERMINATE / "
                       "GENERATE 100 / TERMINATE 1 / START 1 / Desks STORAGE 2 / In GENERATE 2 / CLEAR / START 2")
                .model;
        QCOMPARE(model.scenarios.size(), 2U);
        const Table& second = model.scenarios["Run 2"].table;
        QCOMPARE(second["Desks.servers"].text + ' ' + second["In.interval"].text + ' ' + second["run end"].text,
                 "2 2 200");
    }

    void an_end_is_asked_for_only_if_nothing_gives_one() {
        const std::string open = "GENERATE 2\nADVANCE 1\nTERMINATE 1\n";
        QVERIFY(translated(open).needs_end);
        QCOMPARE(translate_gpss(open, "test.gps", "50").model.run.end, "50");
        QVERIFY(!translated(open + "START 4").needs_end);
        QCOMPARE(translated(open + "GENERATE ,,90,1 / TERMINATE 1").model.run.end, "90");
        QCOMPARE(run_program(open + "GENERATE 9 / SAVEVALUE Last,AC1 / TERMINATE 1")("X$LAST"), 9.0);
    }

    void doubts_are_named_by_their_lines() {
        VERIFY_SAYS(warnings_of("GENERATE 2 / TEST L X$A,3,Out / SAVEVALUE A+,1 / Out TERMINATE"),
                    "could matter on line 2");
        QCOMPARE(warnings_of("GENERATE 2,1 / TEST L X$A,3,Out / SAVEVALUE A+,1 / Out TERMINATE"), "");
        VERIFY_SAYS(warnings_of("GENERATE 2,1 / TERMINATE / ADVANCE 1 / TERMINATE"), "no entity can reach lines 3-4");
        VERIFY_SAYS(warnings_of("GENERATE 2,1 / TEST E Q1,0 / TERMINATE"), "line 2: no QUEUE block names Queue 1");
        VERIFY_SAYS(warnings_of("GENERATE 2,1 / ADVANСE 1 / TERMINATE"), "line 2: ADVANCE is written with Cyrillic");
    }

    void what_cannot_be_translated_is_refused_with_its_line() {
        const std::vector<std::pair<std::string, std::string>> faults{
            {"PROCEDURE Half(A) BEGIN", "line 2: PROCEDURE cannot be translated"},
            {"ADVANCE (Half(2))", "line 2: the procedure HALF"},
            {"ADVANSE 3", R"(line 2: this is no block or statement of GPSS. Did you mean "ADVANCE"?)"},
            {"ADVANCE 5 + 2", "line 2: a blank ends the operands"},
            {"ADVANCE 2,5", R"(line 2: block "Advance", time: 2 ± 5 could be negative)"},
            {"ADVANCE 2,1,1", "line 2: operand C of ADVANCE"},
            {"ADVANCE slow", "line 2: the name slow has no value"},
            {"ADVANCE FN$A / A FUNCTION RN1,D2 / 1,Slow/1,2", "the name Slow has no value"},
            {"TRANSFER ,Nowhere", "line 2: no block has the label Nowhere"},
            {"ENTER Hall", "line 2: no STORAGE statement defines Hall"},
            {"ASSIGN 1,AC1 / SEIZE P1", "line 3: which facility this names cannot be told"},
            {"ADVANCE FR$A", "line 2: FR cannot be read during the run"},
            {"ADVANCE V$A / A VARIABLE V$A", "line 3: A is defined by itself"},
            {"A FUNCTION RN1,D2 / .5,1", "line 2: point 2 of its 2"},
            {"GENERATE 2", "line 1: entities would run into the GENERATE on line 2"},
            {"ADVANCE 1 / START 5 / RESET / START 5", "line 4: a warm-up is a time"},
            {"Again ASSIGN 1+,1 / QUEUE P1 / TRANSFER ,Again", "there would be more than 5000"}};
        for (const auto& [middle, cause] : faults)
            VERIFY_SAYS(refusal_of("GENERATE 1 / " + middle + " / TERMINATE 1"), cause.c_str());
    }
};

TAKT_TEST(GpssReadingTest)
#include "gpss_reading_test.moc"
