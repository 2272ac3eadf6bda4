#include "ui/panels/grid/grid_source.hpp"
#include "ui/style/text.hpp"

#include <QRegularExpression>

namespace takt::ui {

Rows cells_in(const QString& text) {
    // Spreadsheets put a cell in quotes only if it has a tab or a line end in it.
    static const QRegularExpression cell(
        R"x(\G(?:"((?:[^"\t\n]|"")*+[\t\n](?:[^"]|"")*+)"|([^\t\r\n]*))(\t|\r\n|\r|\n|\z))x");
    Rows rows(1);
    for (const QRegularExpressionMatch& match : cell.globalMatch(text)) {
        const QString words = match.captured(1).replace("\"\"", "\"").simplified() + match.captured(2).trimmed();
        rows.back().push_back(words.toStdString());
        if (match.captured(3).isEmpty())
            break;
        if (match.captured(3) != "\t")
            rows.emplace_back();
    }
    while (!rows.empty() && rows.back().size() < 2 && std::ranges::all_of(rows.back(), &std::string::empty))
        rows.pop_back();
    return rows;
}

QString clipboard_text(const Rows& cells) {
    QString text;
    for (const Cells& row : cells) {
        QStringList line;
        for (const std::string& one : row)
            line << qt(one).replace('\t', ' ').replace('\n', ' ');
        text += line.join('\t') + '\n';
    }
    return text;
}

} // namespace takt::ui
