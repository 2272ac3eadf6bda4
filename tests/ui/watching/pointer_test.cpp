#include "engine/io/files.hpp"
#include "tests/ui/watching/watched_window.hpp"
#include "ui/watching/export_csv.hpp"

#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QListWidget>
#include <QPointer>
#include <QProcess>
#include <QPushButton>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QToolButton>

using namespace takt;
using namespace takt::ui;
using namespace takt::test;

namespace {

/// The window goes on working meanwhile.
void xdotool(const QStringList& arguments) {
    QProcess process;
    process.start("xdotool", arguments);
    QVERIFY(QTest::qWaitFor([&] { return process.state() == QProcess::NotRunning; }, 20'000));
    QCOMPARE(process.exitCode(), 0);
    QTest::qWait(80);
}

QStringList move_to(QPoint point) {
    return {"mousemove", QString::number(point.x()), QString::number(point.y()), "sleep", "0.05"};
}

/// In one call, since a drag runs an event loop of its own until the button is released.
void drag(QPoint from, QPoint to) {
    QStringList arguments = move_to(from) << "mousedown" << "1";
    for (int step = 1; step <= 5; ++step)
        arguments << move_to(from + (to - from) * step / 5);
    xdotool(arguments << move_to(to + QPoint(1, 0)) << "mouseup" << "1");
}

QPoint middle_of(const QWidget& widget) {
    return widget.mapToGlobal(widget.rect().center());
}

void click(const QWidget& widget) {
    xdotool(move_to(middle_of(widget)) << "click" << "1");
}

void enter(const QString& text) {
    xdotool({"key", "ctrl+a", "type", "--delay", "4", text + '\n'});
}

} // namespace

class PointerTest : public QObject {
    Q_OBJECT

    /// Runs this test again, in a program of its own on a display of its own.
    static void run_on_a_display() {
        QProcess test;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "xcb");
        environment.insert("TAKT_HAS_OWN_DISPLAY", "1");
        test.setProcessEnvironment(environment);
        test.setProcessChannelMode(QProcess::MergedChannels);
        test.start("xvfb-run",
                   {"-a", "-s", "-screen 0 1280x720x24", QCoreApplication::applicationFilePath(), "PointerTest"});
        QVERIFY2(test.waitForFinished(120'000), qPrintable(test.errorString()));
        QVERIFY2(test.exitStatus() == QProcess::NormalExit && test.exitCode() == 0, test.readAll());
    }

private Q_SLOTS:
    void builds_plays_and_exports_the_barbershop() {
        if (!qEnvironmentVariableIsSet("TAKT_HAS_OWN_DISPLAY"))
            return run_on_a_display();
        WatchedWindow window;
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        Canvas& canvas = window.canvas();
        const auto fill = [&](const QString& field, const QString& text) {
            const auto widgets = window.findChildren<QWidget*>(field);
            const auto shown = std::ranges::find_if(widgets, &QWidget::isVisible);
            QVERIFY2(shown != widgets.end(), qPrintable(field));
            click(**shown);
            enter(text);
        };
        const auto press = [&](const QString& action) {
            for (const QToolButton* button : window.findChildren<QToolButton*>())
                if (button->defaultAction() == window.findChild<QAction*>(action))
                    click(*button);
        };
        const auto add = [&](const QString& kind, QPoint at, const QString& name) {
            const auto& palette = *window.findChild<QListWidget*>("palette");
            const QRect row = palette.visualItemRect(palette.findItems(kind, Qt::MatchExactly).at(0));
            drag(palette.viewport()->mapToGlobal(row.center()), canvas.mapToGlobal(at));
            fill("name", name);
        };

        fill("end", "480");
        fill("replications", "200");
        add("Generator", {130, 100}, "Clients");
        fill("interval", "18 +- 6");
        add("Queue", {380, 100}, "Chairs");
        add("Facility", {630, 100}, "Barber");
        fill("time", "16 +- 4");
        add("Sink", {630, 270}, "Out");
        QCOMPARE(window.document().model().blocks.size(), 4U);
        for (int from = 0; from < 3; ++from) {
            const std::vector<Card>& cards = canvas.diagram().cards();
            drag(canvas.mapToGlobal(canvas.to_widget(cards[from].output()).toPoint()),
                 canvas.mapToGlobal(canvas.to_widget(cards[from + 1].rect.center()).toPoint()));
        }
        QCOMPARE(window.document().model().links, five_clients().links);

        press("play");
        QTRY_VERIFY_WITH_TIMEOUT(!window.overlay().stage().tokens().empty(), 20'000);
        press("run_to_end");
        QTRY_COMPARE(window.run().frame().time, to_ticks(480));

        const QTemporaryDir folder;
        QSignalSpy exported(window.findChild<CsvExport*>(), &CsvExport::exported);
        press("results view");
        press("export_csv");
        QTRY_VERIFY(window.findChild<QFileDialog*>());
        const QPointer dialog = window.findChild<QFileDialog*>();
        QVERIFY(QTest::qWaitForWindowExposed(dialog));
        dialog->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(dialog));
        xdotool({"type", folder.path()});
        // The first click may only close the list of completions.
        for (int attempt = 0; attempt < 3 && dialog && dialog->isVisible(); ++attempt)
            click(*dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Open));
        QTRY_COMPARE_WITH_TIMEOUT(exported.size(), 1, 20'000);

        QHash<QString, QStringList> rows;
        const QString summary =
            QString::fromStdString(read_file(folder.filePath("summary.csv").toStdString(), 1 << 20));
        QVERIFY(summary.contains("block,type,statistic,mean,half_width,replications"));
        for (const QString& line : summary.split('\n'))
            rows[line.section(',', 0, 2)] = line.trimmed().split(',').mid(3);
        // By renewal theory 480 / 18 - 1 / 2 + 12 / (2 * 18 ^ 2) = 26.19 clients come. Each needs 16 on average.
        QVERIFY(std::abs(rows["Clients,,created"].value(0).toDouble() - 26.19) < 0.25);
        QVERIFY(std::abs(rows["Barber,,service_mean"].value(0).toDouble() - 16) < 0.15);
        QVERIFY(rows["Chairs,,wait_mean"].value(1).toDouble() > 0);
        QCOMPARE(rows["Out,,entered"].value(2), "200");
    }
};

TAKT_TEST(PointerTest)
#include "pointer_test.moc"
