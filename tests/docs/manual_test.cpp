#include "engine/io/model_file.hpp"
#include "engine/plan/compile.hpp"
#include "tests/support/test.hpp"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace fs = std::filesystem;

/// Does what the README and the manual say, each page in a folder of its own that has the examples.
///
/// A code block with a file's name after its language is written to that file. Every whole model must compile.
/// In `sh` blocks, the commands that need neither a display nor a cluster must succeed.
class ManualTest : public QObject {
    Q_OBJECT

    const QDir root_{TAKT_SOURCE_DIR};

    QString text_of(const QString& page) const {
        return takt::read_file(root_.filePath(page).toStdString(), 1 << 20).c_str();
    }

    /// Empty if it succeeded.
    static QString failure_of(const QString& command, const QString& folder) {
        QProcess shell;
        auto environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", QCoreApplication::applicationDirPath() + ':' + environment.value("PATH"));
        shell.setProcessEnvironment(environment);
        shell.setWorkingDirectory(folder);
        shell.start("bash", {"-o", "pipefail", "-c", command});
        const bool fine = shell.waitForFinished(300000) && shell.exitCode() == 0;
        return fine ? "" : command + '\n' + shell.readAllStandardError();
    }

    void add_pages() const {
        QTest::addColumn<QString>("page");
        QTest::newRow("README.md") << "README.md";
        for (const QString& name : QDir(root_.filePath("docs")).entryList({"*.md"}))
            QTest::newRow(qPrintable("docs/" + name)) << "docs/" + name;
    }

private Q_SLOTS:
    void commands_and_models_work_data() const { add_pages(); }
    void commands_and_models_work() const {
        QFETCH(QString, page);
        const QTemporaryDir scratch;
        const fs::path folder = scratch.path().toStdString();
        fs::create_directories(folder / "resources/examples");
        for (const fs::path& place : {folder, folder / "resources/examples"})
            fs::copy(TAKT_SOURCE_DIR "/resources/examples", place);
        const bool has_window = QFile::exists(QCoreApplication::applicationDirPath() + "/takt");
        static const QRegularExpression fenced(R"(^```(\w*) ?(\S*)\n([\s\S]*?)^```)",
                                               QRegularExpression::MultilineOption);
        for (const QRegularExpressionMatch& block : fenced.globalMatch(text_of(page))) {
            QString body = block.captured(3);
            if (!block.captured(2).isEmpty())
                takt::write_file(folder / block.captured(2).toStdString(), body.toStdString());
            if (block.captured(1) == "json" && body.contains(R"("takt":)")) {
                takt::Model model = takt::parse_model(body.toStdString());
                model.folder = folder;
                QVERIFY(takt::compile_or_throw(model));
            }
            for (QString line : body.replace("\\\n", " ").split('\n')) {
                line.remove("build/bin/");
                const bool runnable = line.startsWith("takt-cli ") ||
                                      (has_window && line.startsWith("takt ") && line.contains("--export-image"));
                if (block.captured(1) == "sh" && runnable)
                    QCOMPARE(failure_of(line, scratch.path()), "");
            }
        }
    }

    void links_lead_somewhere_data() const { add_pages(); }
    void links_lead_somewhere() const {
        QFETCH(QString, page);
        static const QRegularExpression code(R"(```[\s\S]*?```|`[^`]*`)");
        static const QRegularExpression link(R"(\]\(([^):#]+)(#[^)]*)?\))");
        const QFileInfo file(root_.filePath(page));
        for (const QRegularExpressionMatch& match : link.globalMatch(text_of(page).remove(code)))
            QVERIFY2(file.dir().exists(match.captured(1)), qPrintable(match.captured(1)));
        QVERIFY(file.fileName() == "README.md" || text_of("docs/README.md").contains('(' + file.fileName() + ')'));
    }

    void the_index_names_every_example() const {
        for (const QFileInfo& example : QDir(root_.filePath("resources/examples")).entryInfoList({"*.takt"}))
            QVERIFY2(text_of("docs/README.md").contains('`' + example.baseName() + '`'),
                     qPrintable(example.baseName()));
    }

    void the_man_pages_examples_work() const {
        const QString examples = text_of("resources/man/takt-cli.1").section(".EX\n", 1).section(".EE", 0, 0);
        for (QString line : examples.split('\n', Qt::SkipEmptyParts))
            QCOMPARE(failure_of(line.remove('\\').replace("/usr/share/takt", "resources"), root_.path()), "");
    }
};

TAKT_TEST(ManualTest)
#include "manual_test.moc"
