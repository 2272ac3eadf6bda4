#include "engine/io/model_file.hpp"
#include "engine/study/scenarios.hpp"
#include "tests/support/test.hpp"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

/// The examples as release 0.2.0 saved them. These files are never to be changed.
class OldFilesTest : public QObject {
    Q_OBJECT

    /// The place of the first value of `old` that `saved` lacks or has changed; empty if there is none.
    static QString first_loss(const QJsonValue& old, const QJsonValue& saved, const QString& place) {
        QString loss;
        if (old.isObject())
            for (const QString& key : old.toObject().keys())
                loss = loss.isEmpty() ? first_loss(old[key], saved[key], place + '/' + key) : loss;
        else if (old.isArray() && old.toArray().size() == saved.toArray().size())
            for (qsizetype n = 0; n < old.toArray().size() && loss.isEmpty(); ++n)
                loss = first_loss(old[n], saved[n], QString("%1/%2").arg(place).arg(n));
        else if (old != saved)
            loss = place;
        return loss;
    }

    static QJsonObject json_of(const std::string& text) {
        return QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
    }

private Q_SLOTS:
    void they_open_whole_and_run_data() {
        QTest::addColumn<QString>("path");
        const QFileInfoList files = QDir(TAKT_SOURCE_DIR "/tests/io/saved-by-0.2.0").entryInfoList({"*.takt"});
        QCOMPARE(files.size(), 10);
        for (const QFileInfo& file : files)
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    void they_open_whole_and_run() {
        QFETCH(QString, path);
        QJsonObject old = json_of(takt::read_file(path.toStdString(), 1 << 20));
        QCOMPARE(old.take("takt").toInt(), 1);
        if (old.contains("search"))
            old["studies"] = QJsonObject{{"Search", old.take("search")}};
        const takt::Model model = takt::load_model(path.toStdString());
        const std::string saved = takt::model_text(model);
        QCOMPARE(first_loss(old, json_of(saved), ""), "");
        QCOMPARE(takt::model_text(takt::parse_model(saved)), saved);

        std::vector<takt::Scenario> scenarios = takt::named_scenarios(model);
        scenarios.emplace_back();
        takt::Crew crew;
        for (const takt::Summary& summary : replicate(crew, designs_for(model, scenarios), {.replications = 1}))
            QVERIFY(std::ranges::any_of(summary.by_row(), [](const auto& figure) {
                return figure.first.statistic == "utilization" && figure.second.mean > 0;
            }));
    }
};

TAKT_TEST(OldFilesTest)
#include "old_files_test.moc"
