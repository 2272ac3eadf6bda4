#pragma once

#include "engine/data/formats/archive.hpp"
#include "engine/io/files.hpp"

#include <QMap>
#include <QVariant>

namespace takt::test {

/// The cells of a workbook that Takt wrote, as they are stored: a double for a number, and a QString for a text.
class StoredWorkbook : XmlListener {
public:
    using Record = QMap<QString, QVariant>;

    explicit StoredWorkbook(const QString& path) {
        const std::string bytes = read_file(path.toStdString(), 1 << 30);
        Archive archive(bytes, "");
        archive.read("xl/workbook.xml", *this);
        archive.read("xl/sharedStrings.xml", *this);
        for (qsizetype n = 0; n < names.size(); ++n) {
            archive.read("xl/worksheets/sheet" + std::to_string(n + 1) + ".xml", *this);
            const Record header = rows_.takeFirst();
            for (const Record& row : std::exchange(rows_, {})) {
                Record& named = sheets[names[n]].emplace_back();
                for (const QString& letters : row.keys())
                    named[header[letters].toString()] = row[letters];
            }
        }
    }

    /// The first row that has all these cells; empty if none does.
    Record row(const QString& sheet, const Record& cells) const {
        const auto has = [&](const Record& row, const QString& key) {
            return row[key].typeId() == cells[key].typeId() && row[key] == cells[key];
        };
        for (const Record& row : sheets[sheet])
            if (std::ranges::all_of(cells.keys(), std::bind_front(has, row)))
                return row;
        return {};
    }

    QStringList names;
    QMap<QString, QList<Record>> sheets;
    int formulas = 0;

private:
    static QString text_of(std::string_view text) { return QString::fromStdString(std::string(text)); }

    void start(const XmlTag& tag) override {
        content_.clear();
        formulas += tag.name == "f";
        if (tag.name == "sheet")
            names << text_of(tag["name"]);
        if (tag.name == "row")
            rows_.emplace_back();
        if (tag.name == "c") {
            column_ = text_of(tag["r"].substr(0, tag["r"].find_first_of("123456789")));
            is_text_ = tag["t"] == "s";
        }
    }

    void text(std::string_view piece) override { content_ += piece; }

    void end(std::string_view name, int) override {
        const QString content = text_of(content_);
        if (name == "t")
            texts_ << content;
        if (name == "v")
            rows_.back()[column_] = is_text_ ? QVariant(texts_[content.toInt()]) : QVariant(content.toDouble());
    }

    QStringList texts_;
    /// By the letters of the columns.
    QList<Record> rows_;
    QString column_;
    bool is_text_ = false;
    std::string content_;
};

} // namespace takt::test
