#include "tests/support/test.hpp"

#include <QDirIterator>
#include <QRegularExpression>

/// The page on the architecture lists every folder, and includes point only down that list.
class LayersTest : public QObject {
    Q_OBJECT

    static QString text_of(const QString& path) {
        QFile file(path);
        file.open(QFile::ReadOnly);
        return QString::fromUtf8(file.readAll());
    }

    /// Such as "ui/canvas", from the top down.
    static QStringList listed_folders() {
        const QRegularExpression name("`(\\w+)`");
        QStringList folders;
        QString parent;
        for (const QString& line : text_of(TAKT_SOURCE_DIR "/docs/architecture.md").split('\n')) {
            if (line.startsWith("| Folder in"))
                parent = name.match(line).captured(1);
            else if (line.startsWith("| `"))
                for (const QRegularExpressionMatch& match : name.globalMatch(line.section('|', 1, 1)))
                    folders << parent + '/' + match.captured(1);
        }
        return folders;
    }

private Q_SLOTS:
    void includes_point_down_the_list_of_folders() {
        const QStringList folders = listed_folders();
        const QRegularExpression include("#include [^<](\\w+/\\w+)/");
        const QDir root(TAKT_SOURCE_DIR);
        for (const char* part : {"ui", "engine"}) {
            for (QDirIterator files(root.filePath(part), {"*.cpp", "*.hpp"}, QDir::Files, QDirIterator::Subdirectories);
                 files.hasNext();) {
                const QString path = root.relativeFilePath(files.next());
                const qsizetype layer = folders.indexOf(path.section('/', 0, 1));
                QVERIFY2(layer >= 0, qPrintable(path));
                for (const QRegularExpressionMatch& match : include.globalMatch(text_of(files.filePath())))
                    QVERIFY2(folders.indexOf(match.captured(1)) >= layer,
                             qPrintable(path + " includes " + match.captured(1)));
            }
        }
    }
};

TAKT_TEST(LayersTest)

#include "layers_test.moc"
