// Runs tests/cases, whose README describes the expectations.
#include "tests/cli/calls.hpp"

#include <QDirIterator>

using namespace takt::test;

namespace {

bool is_near(double got, double wanted, double share = 1e-6) {
    return std::abs(got - wanted) <= share * std::abs(wanted) + 1e-7;
}

bool figure_holds(const QString& line, const QList<Record>& summary) {
    static const QRegularExpression form(
        R"(^(?<block>.*?)(\[(?<type>.*)\])?\.(?<statistic>\w+) (?<sign>[=~]) (?<value>\S+))"
        R"(( within (?<percent>\S+)%)?( \+- (?<error>\S+))?$)");
    const QRegularExpressionMatch parts = form.match(line);
    const Record row = record_with(summary, {{"block", parts.captured("block")},
                                             {"type", parts.captured("type")},
                                             {"statistic", parts.captured("statistic")}});
    if (row.empty() || row["mean"].isEmpty())
        return !row.empty() && parts.captured("value") == "empty";
    bool is_number = false;
    const double wanted = parts.captured("value").toDouble(&is_number);
    const double mean = row["mean"].toDouble();
    const double half_width = row["half_width"].toDouble();
    if (parts.captured("sign") == "=")
        return is_number && is_near(mean, wanted, std::max(parts.captured("percent").toDouble() / 100, 1e-6));
    return std::abs(mean - wanted) <= 2.2 * half_width + parts.captured("error").toDouble() &&
           half_width <= 0.04 * std::abs(wanted);
}

bool departures_hold(const QStringList& wanted, const QList<Record>& entities) {
    return wanted.size() == entities.size() && std::ranges::all_of(wanted, [&](const QString& departure) {
               const Record row = record_with(entities, {{"entity", departure.section('@', 0, 0)}});
               return !row.empty() && is_near(row["left"].toDouble(), departure.section('@', 1).toDouble());
           });
}

QStringList column_of(const QList<Record>& rows, const QString& name) {
    QStringList cells;
    for (const Record& row : rows)
        cells << row[name];
    return cells;
}

} // namespace

class CasesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void holds_data() {
        QTest::addColumn<QString>("model");
        const QDir folder(TAKT_SOURCE_DIR "/tests/cases");
        for (QDirIterator models(folder.path(), {"*.takt"}, QDir::Files, QDirIterator::Subdirectories);
             models.hasNext();) {
            const QString model = models.next();
            QTest::newRow(qPrintable(folder.relativeFilePath(model).chopped(5))) << model;
        }
    }

    void holds() {
        QFETCH(QString, model);
        const QStringList lines =
            text_of(model.chopped(4) + "expect").split(QRegularExpression("[\r\n]"), Qt::SkipEmptyParts);
        QVERIFY(!lines.empty());
        const QTemporaryDir out;
        QStringList arguments{"run", model, "--format", "csv", "--out", out.path()};
        QStringList statuses{"0"};
        for (const QString& line : lines) {
            if (line.startsWith("args "))
                arguments << QProcess::splitCommand(line).mid(1);
            else if (line.startsWith("exit "))
                statuses = line.split(' ').mid(1);
            else if (line.startsWith("left "))
                arguments << "--log";
        }
        Reply reply = call(arguments);
        QVERIFY2(statuses.contains(QString::number(reply.status)),
                 qPrintable(QString("status %1: %2").arg(reply.status).arg(reply.err)));

        const QList<Record> summary = records(reply.out);
        for (const QString& line : lines) {
            const QStringList words = line.split(' ');
            bool holds = true;
            if (words[0] == "says")
                holds = reply.err.remove(model).contains(line.section(' ', 1), Qt::CaseInsensitive);
            else if (words[0] == "left")
                holds = departures_hold(words.mid(1), records(text_of(out.filePath("entities.csv"))));
            else if (words[0] == "samples")
                holds = column_of(records(text_of(out.filePath("samples.csv"))), words[1]) == words.mid(2);
            else if (words[0] != "args" && words[0] != "exit" && !line.startsWith('#'))
                holds = figure_holds(line, summary);
            QVERIFY2(holds, qPrintable(line + '\n' + reply.err));
        }
    }
};

TAKT_TEST(CasesTest)
#include "cases_test.moc"
