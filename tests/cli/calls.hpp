#pragma once

#include "tests/support/test.hpp"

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

inline Reply call(const QStringList& arguments, const QString& program = TAKT_CLI) {
    QProcess process;
    process.start(program, arguments);
    return reply_of(process);
}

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
