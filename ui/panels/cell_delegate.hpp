#pragma once

#include "ui/panels/completion.hpp"
#include "ui/style/shaded_cells.hpp"

#include <functional>
#include <optional>

namespace takt::ui {

struct TableColumn {
    QString heading;
    /// Set for expressions, which are completed.
    std::optional<Scope> scope = {};
    /// Set for names that are picked from a list.
    std::function<QStringList(const Model&)> choices = {};
    /// Set if a name that is not in the list can be typed: makes the model know it.
    std::function<void(Model&, const std::string& old, const std::string& name)> define = {};
};

/// Edits the cells of a column with a LineField or a list. Those beyond `columns` hold plain text.
class CellDelegate : public ShadedCells {
public:
    CellDelegate(const Model& model, std::vector<TableColumn> columns, QObject* parent);

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;

private:
    const Model& model_;
    std::vector<TableColumn> columns_;
};

} // namespace takt::ui
