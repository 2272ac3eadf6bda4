#include "tests/data/gpss_programs.hpp"

#include <cmath>

using namespace takt;
using namespace takt::test;

/// Translated programs give the figures that were worked out by hand from GPSS's rules.
class GpssRunningTest : public QObject {
    Q_OBJECT

    static std::string until(int end) { return " / GENERATE " + std::to_string(end) + " / TERMINATE 1 / START 1"; }

private Q_SLOTS:
    void a_queue_counts_those_who_still_wait() {
        // They come at 0, 1, 2 and 3, and start at 0, 4 and 8. By 10 they have waited 0 + 3 + 6 + 7.
        for (const char* between : {"", "ASSIGN 1,1 / "}) {
            const auto figure = run_program(std::string("GENERATE 1,,0,4 / QUEUE Q / ") + between +
                                            "SEIZE F / DEPART Q / ADVANCE 4 / RELEASE F / TERMINATE" + until(10));
            QCOMPARE(figure("QC$Q"), 4.0);
            QCOMPARE(figure("QZ$Q"), 1.0);
            QCOMPARE(figure("QM$Q"), 3.0);
            QCOMPARE(figure("QA$Q"), 1.6);
            QCOMPARE(figure("QT$Q"), 4.0);
            QCOMPARE(figure("QX$Q"), 16.0 / 3);
            QCOMPARE(figure("FC$F"), 3.0);
            QCOMPARE(figure("FR$F"), 1000.0);
            QCOMPARE(figure("FT$F"), 10.0 / 3);
        }
    }

    void after_a_reset_those_who_are_there_count_as_entries() {
        // At 5 the second is served and two wait, until 8 and beyond 10.
        for (const char* between : {"", "ASSIGN 1,1 / "}) {
            const auto figure = run_program(std::string("GENERATE 1,,0,4 / QUEUE Q / ") + between +
                                            "SEIZE F / DEPART Q / ADVANCE 4 / RELEASE F / TERMINATE" + until(5) +
                                            ",NP / RESET / START 1");
            QCOMPARE(figure("QC$Q"), 2.0);
            QCOMPARE(figure("QT$Q"), 4.0);
            QCOMPARE(figure("FC$F"), 2.0);
        }
    }

    void a_storage_counts_units() {
        // Two of three units are taken from 0 to 4 and from 4 to 8.
        const auto figure =
            run_program("S STORAGE 3 / GENERATE ,,,2 / ENTER S,2 / ADVANCE 4 / LEAVE S,2 / TERMINATE" + until(10));
        QCOMPARE(figure("SC$S"), 4.0);
        QCOMPARE(figure("SA$S"), 1.6);
        QCOMPARE(figure("SR$S"), 1600.0 / 3);
    }

    void a_storage_may_be_left_by_others_or_never() {
        // One unit from 1, two from 2, and the third entity waits until another gives one back at 6.
        const std::string filling = "S STORAGE 2 / GENERATE 1,,,3 / ENTER S / SAVEVALUE Last,AC1 / TERMINATE";
        QCOMPARE(run_program(filling + until(10))("SA$S"), 1.7);
        QCOMPARE(run_program(filling + " / GENERATE ,,6,1 / LEAVE S / TERMINATE" + until(10))("X$LAST"), 6.0);
        QVERIFY_THROWS_EXCEPTION(RunFault,
                                 run_program(filling + " / GENERATE ,,6,1 / LEAVE S,3 / TERMINATE" + until(10)));
    }

    void tables_record_where_they_are_tabulated() {
        // Waits of 0, 4 and 8, and stays of 4, 8 and 12, of which the last 4 follow the MARK.
        const auto figure =
            run_program("T TABLE M1,0,1,5 / U TABLE MP$In,0,1,5 / W QTABLE Q,0,1,5 / GENERATE ,,,3 / MARK In / "
                        "QUEUE Q / SEIZE F / DEPART Q / MARK / ADVANCE 4 / RELEASE F / TABULATE T / "
                        "TABULATE U / TERMINATE 1 / START 3");
        QCOMPARE(figure("TB$T"), 4.0);
        QCOMPARE(figure("TB$U"), 8.0);
        QCOMPARE(figure("TD$U"), 4.0);
        QCOMPARE(figure("TB$W"), 4.0);
    }

    void those_who_come_together_count_and_test_in_turn() {
        const auto figure = run_program(
            "GENERATE ,,,10 / SAVEVALUE Count+,1 / TEST E (X$Count@4),0,Out / SAVEVALUE Sum+,XN1 / Out TERMINATE" +
            until(1));
        QCOMPARE(figure("X$SUM"), 4.0 + 8.0);
    }

    void the_timer_may_save_figures_of_the_report() {
        // Busy for 4 of 10, with one entry.
        const std::string program =
            "GENERATE ,,,1 / In SEIZE F / ADVANCE 4 / RELEASE F / TERMINATE / GENERATE 10 / "
            "SAVEVALUE Load,(FR$F/1000) / SAVEVALUE Idle,((1-X$Load)#AC1/N$In) / TERMINATE 1 / START 1";
        QCOMPARE(run_program(program)("X$IDLE"), 6.0);
        QCOMPARE(translated(program).model.run.end, "10");
        VERIFY_SAYS(refusal_of("GENERATE 1 / SAVEVALUE Load,FR$F / TERMINATE 1 / START 9"),
                    "line 2: a mean or maximum");
    }

    void terminations_add_up() {
        // 1 at each of 2, 4 and 6, and 3 at 5.
        const std::string program = "GENERATE 2 / ADVANCE / TERMINATE 1 / GENERATE 5 / TERMINATE 3 / START ";
        QCOMPARE(run_program(program + "4")("end_time"), 5.0);
        QCOMPARE(run_program(program + "6")("end_time"), 6.0);
    }

    void a_choice_takes_the_first_that_is_free() {
        // Of four at once, A and B take one each until 5, and then the other two, unless those are sent away.
        const std::string servers =
            "One SEIZE A / ADVANCE 5 / RELEASE A / TERMINATE / Two SEIZE B / ADVANCE 5 / RELEASE B / "
            "TERMINATE / Lost SAVEVALUE Lost+,1 / TERMINATE" +
            until(8);
        QCOMPARE(run_program("GENERATE ,,,4 / TRANSFER BOTH,One,Two / " + servers)("FC$B"), 2.0);
        const auto figure = run_program("GENERATE ,,,4 / TRANSFER ALL,One,Lost,4 / " + servers);
        QCOMPARE(figure("FC$B"), 1.0);
        QCOMPARE(figure("X$LOST"), 2.0);
        QCOMPARE(run_program("GENERATE ,,,4 / GATE NU A,Lost / " + servers)("X$LOST"), 3.0);
    }

    void chance_shares_out() {
        const std::string ends = "A SAVEVALUE A+,1 / B TERMINATE 1 / START 2000";
        const auto is_near = [&](const std::string& choice, double share) {
            const double count = run_program("GENERATE 1 / " + choice + ends)("X$A");
            return std::abs(count - 2000 * share) < 4 * std::sqrt(2000 * share * (1 - share));
        };
        QVERIFY(is_near("TRANSFER PICK,A,B / ", 0.5));
        QVERIFY(is_near("TRANSFER FN,Way / Way FUNCTION RN1,D2 / .2,A/1,B / ", 0.2));
        QVERIFY(is_near("TEST L RN1,300,B / ", 0.3));
    }

    void a_gate_holds_until_its_switch_is_set() {
        const auto figure =
            run_program("GENERATE 1,,,2 / In GATE LS Open / SAVEVALUE Sum+,AC1 / SAVEVALUE Passed,N$In / TERMINATE / "
                        "GENERATE ,,7,1 / LOGIC S Open / TERMINATE / INITIAL X$Sum,100" +
                        until(10));
        QCOMPARE(figure("X$SUM"), 114.0);
        QCOMPARE(figure("X$PASSED"), 2.0);
    }

    void parameters_name_facilities() {
        // It counts down from 3, and spends that long at the facility that the function names.
        const auto figure =
            run_program("At FUNCTION P1,L3 / 1,Saw/2,Mill/3,Saw / GENERATE ,,,1 / ASSIGN 1,3 / Next SEIZE FN$At / "
                        "ADVANCE P1 / RELEASE FN$At / LOOP 1,Next / TERMINATE" +
                        until(10));
        QCOMPARE(figure("FR$SAW"), 400.0);
        QCOMPARE(figure("FR$MILL"), 200.0);
    }

    void select_finds_a_free_facility_or_the_shortest_queue() {
        const auto figure =
            run_program("GENERATE 1,,,7 / SELECT NU 1,1,3,,,Busy / Go QUEUE P1 / SEIZE P1 / DEPART P1 / ADVANCE 50 / "
                        "RELEASE P1 / TERMINATE / Busy SELECT MIN 1,1,3,,Q / TRANSFER ,Go" +
                        until(10));
        QCOMPARE(figure("QC$1"), 3.0);
        QCOMPARE(figure("QC$2"), 2.0);
        QCOMPARE(figure("FR$3"), 700.0);
    }

    void copies_are_numbered_and_meet_again() {
        // The four take 1, 2, 3 and 4.
        const std::string start = "GENERATE ,,,1 / SPLIT 3,,1 / ADVANCE P1 / ",
                          end = " / SAVEVALUE Sum+,AC1 / TERMINATE" + until(10);
        QCOMPARE(run_program(start + "BUFFER" + end)("X$SUM"), 10.0);
        QCOMPARE(run_program(start + "ASSEMBLE 4" + end)("X$SUM"), 4.0);
        QCOMPARE(run_program(start + "GATHER 2" + end)("X$SUM"), 12.0);
        const auto figure = run_program(
            "GENERATE ,,,1 / SPLIT 1,Copy / ASSIGN 1,10 / A MATCH B / SAVEVALUE First,(AC1+P1) / TERMINATE / "
            "Copy ADVANCE 3 / B MATCH A / SAVEVALUE Second,(AC1+P1) / TERMINATE" +
            until(10));
        QCOMPARE(figure("X$FIRST"), 13.0);
        QCOMPARE(figure("X$SECOND"), 3.0);
    }

    void a_chain_lets_go_those_who_are_unlinked() {
        // The first is served at once, until 5. Then the shortest go first: 2, 3 and 4, ending at 7, 10 and 14.
        const auto figure =
            run_program("GENERATE .1,,0,4 / ASSIGN 1,(6-XN1) / LINK Line,P1,Go / Go SEIZE F / ADVANCE P1 / RELEASE F / "
                        "UNLINK Line,Go,1 / SAVEVALUE Sum+,AC1 / TERMINATE 1 / START 4");
        QCOMPARE(figure("X$SUM"), 36.0);
    }

    void pre_empted_work_goes_on_later() {
        // Work of 6 from 0 is interrupted from 2 to 5.
        const auto done = [](const std::string& operands, const std::string& aside = "") {
            return run_program(
                "GENERATE ,,,1 / SEIZE F / ADVANCE 6 / Back RELEASE F / End SAVEVALUE Done,AC1 / TERMINATE / "
                "GENERATE ,,2,1,1 / PREEMPT " +
                operands + " / ADVANCE 3 / RETURN F / TERMINATE" + aside + until(20));
        };
        QCOMPARE(done("F,PR")("X$DONE"), 9.0);
        QCOMPARE(done("F,PR")("FR$F"), 450.0);
        QCOMPARE(done("F")("X$DONE"), 9.0);
        QCOMPARE(done("F")("FR$F"), 450.0);
        QCOMPARE(done("F,PR,End,,RE")("X$DONE"), 2.0);
        QCOMPARE(done("F,PR,More,1", " / More ASSIGN 1+,2 / ADVANCE P1 / TRANSFER ,Back")("X$DONE"), 11.0);
    }

    void a_higher_priority_pre_empts_work_that_ends_at_that_instant() {
        const auto figure = run_program(
            "GENERATE ,,,1 / SEIZE F / ADVANCE 2 / RELEASE F / TERMINATE / Out SAVEVALUE Lost+,1 / TERMINATE / "
            "GENERATE ,,2,1,1 / PREEMPT F,PR,Out,,RE / ADVANCE 3 / RETURN F / TERMINATE" +
            until(20));
        QCOMPARE(figure("X$LOST"), 1.0);
    }

    void an_unavailable_facility_stops_or_finishes_its_work() {
        // Two jobs of 4, and no facility from 2 to 7.
        const auto sum = [](const std::string& operands) {
            return run_program(
                "GENERATE ,,,2 / SEIZE F / ADVANCE 4 / RELEASE F / SAVEVALUE Sum+,AC1 / TERMINATE / GENERATE ,,2,1 / "
                "FUNAVAIL " +
                operands + " / ADVANCE 5 / FAVAIL F / TERMINATE" + until(20))("X$SUM");
        };
        QCOMPARE(sum("F"), 9.0 + 13.0);
        QCOMPARE(sum("F,CO"), 4.0 + 11.0);
    }
};

TAKT_TEST(GpssRunningTest)
#include "gpss_running_test.moc"
