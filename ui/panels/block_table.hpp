#pragma once

#include "ui/document/document.hpp"

#include <QTableView>

namespace takt::ui {

/// All blocks with their main fields, to read and edit side by side.
class BlockTable : public QTableView {
    Q_OBJECT

public:
    explicit BlockTable(Document& document);

Q_SIGNALS:
    void block_chosen(const std::string& name);
    void refused(const QString& reason);
};

} // namespace takt::ui
