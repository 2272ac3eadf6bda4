#pragma once

#include "tests/support/test.hpp"

#include <QDir>
#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace takt::test {

struct Reply {
    int status = -1;
    QString out;
    QString err;
};

inline Reply reply_of(QProcess& process) {
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

inline Reply call(const QStringList& arguments, const QString& program = TAKT_CLI, const QByteArray& input = {}) {
    QProcess process;
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    return reply_of(process);
}

#ifdef TAKT_MPI
/// Arguments of mpirun.mpich.
inline const QStringList two_ranks{"-launcher", "fork", "-hosts", "127.0.0.1", "-iface", "lo", "-n", "2", TAKT_MPI};
#endif

inline QString example(const QString& name) {
    return TAKT_SOURCE_DIR "/resources/examples/" + name + ".takt";
}

/// Three arrive at time 0 and take 4 each: with one server they wait 0, 4 and 8; with two, 0, 0 and 4.
inline const QByteArray desk_model = R"({"takt": 1, "run": {"end": 12, "sample_every": 4, "report_every": 6},
    "parameters": {"clerks": 1}, "scenarios": {"Two": {"clerks": 2}},
    "blocks": [{"name": "In", "kind": "generator", "start": 0, "interval": 0, "count": 3},
               {"name": "Desk", "kind": "machine_group", "machines": "clerks", "time": 4},
               {"name": "Out", "kind": "sink"}],
    "links": [{"from": "In", "to": "Desk"}, {"from": "Desk", "to": "Out"}]})";

/// A folder for the files of a test.
struct Scratch {
    QString written(const QString& name, const QByteArray& text) const {
        QDir().mkpath(QFileInfo(folder_.filePath(name)).path());
        QFile file(folder_.filePath(name));
        file.open(QIODevice::WriteOnly);
        file.write(text);
        return file.fileName();
    }

    QString desk() const { return written("desk.takt", desk_model); }

    QTemporaryDir folder_;
};

inline QString text_of(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QTextStream(&file).readAll() : QString();
}

using Record = QMap<QString, QString>;

/// The rows of a CSV text, by its header.
inline QList<Record> records(const QString& csv) {
    static const QRegularExpression cell(R"re((?:"((?:[^"]|"")*)"|([^,\n]*))([,\n]))re");
    QList<QStringList> lines{{}};
    for (const QRegularExpressionMatch& match : cell.globalMatch(csv)) {
        lines.back() << match.captured(1).replace("\"\"", "\"") + match.captured(2);
        if (match.captured(3) == "\n")
            lines.emplace_back();
    }
    QList<Record> rows;
    for (qsizetype line = 1; line + 1 < lines.size(); ++line) {
        Record& row = rows.emplace_back();
        for (qsizetype column = 0; column < lines[0].size(); ++column)
            row[lines[0][column]] = lines[line].value(column);
    }
    return rows;
}

/// The first row that has all these cells; empty if none does.
inline Record record_with(const QList<Record>& rows, const Record& cells) {
    for (const Record& row : rows)
        if (std::ranges::all_of(cells.keys(), [&](const QString& key) { return row[key] == cells[key]; }))
            return row;
    return {};
}

} // namespace takt::test
