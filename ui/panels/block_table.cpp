#include "ui/panels/block_table.hpp"

#include "engine/edit/definitions.hpp"
#include "engine/edit/names.hpp"
#include "engine/model/kinds.hpp"
#include "ui/panels/cell_delegate.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QHeaderView>

namespace takt::ui {
namespace {

/// Fields of like meaning share a column. A block shows the first of the keys that its kind has.
struct BlockColumn {
    const char* heading;
    std::vector<std::string_view> keys;
    bool is_short = false;
};

const std::vector<BlockColumn> block_columns{{"Block", {}},
                                             {"Time or interval", {"time", "interval", "max_wait"}},
                                             {"Servers or size", {"servers", "machines", "size", "group"}, true},
                                             {"Waiting places", {"capacity"}, true},
                                             {"Patience", {"patience"}, true},
                                             {"Between failures", {"failures.between"}},
                                             {"Repair time", {"failures.repair"}}};

class BlockTableModel : public QAbstractTableModel {
public:
    BlockTableModel(Document& document, BlockTable& view)
        : QAbstractTableModel(&view), document_(document), view_(view) {
        connect(&document, &Document::changed, this, [this](Document::Change change) {
            if (const int blocks = static_cast<int>(document_.model().blocks.size());
                blocks != rows_ || change == Document::Change::replaced) {
                beginResetModel();
                rows_ = blocks;
                endResetModel();
            } else if (rows_ > 0) {
                Q_EMIT dataChanged(index(0, 0), index(rows_ - 1, columnCount({}) - 1));
            }
        });
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(block_columns.size());
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? block_columns[section].heading : QVariant();
    }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        const bool editable = block_at(index) && (index.column() == 0 || field_at(index));
        return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, editable);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Block* block = block_at(index);
        const Field* field = field_at(index);
        const bool is_text = role == Qt::DisplayRole || role == Qt::EditRole;
        if (!block)
            return {};
        if (index.column() == 0)
            return is_text ? qt(block->name) : role == Qt::DecorationRole ? kind_icon(block->kind) : QVariant();
        if (!field)
            return role == Qt::BackgroundRole ? color(Role::canvas) : QVariant();
        return is_text                   ? qt(field_text(*block, field->key))
               : role == Qt::ToolTipRole ? plain_tooltip(qt(field->label) + ". " + qt(field->help))
                                         : QVariant();
    }

    bool setData(const QModelIndex& index, const QVariant& value, int role) override {
        if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable))
            return false;
        const Field* field = field_at(index);
        const std::string text = value.toString().trimmed().toStdString();
        try {
            document_.edit(field ? "Change " + qt(field->label).toLower() : "Rename", [&](Model& model) {
                field ? set_field(model.blocks[index.row()], field->key, text) : rename_block(model, index.row(), text);
            });
            return true;
        } catch (const InputError& refusal) {
            Q_EMIT view_.refused(refusal.what());
            return false;
        }
    }

private:
    const Block* block_at(const QModelIndex& index) const {
        const auto& blocks = document_.model().blocks;
        return index.isValid() && index.row() < std::ssize(blocks) ? &blocks[index.row()] : nullptr;
    }

    const Field* field_at(const QModelIndex& index) const {
        if (const Block* block = block_at(index))
            for (const std::string_view key : block_columns[index.column()].keys)
                if (const Field* field = describe(block->kind).field(key))
                    return field;
        return nullptr;
    }

    Document& document_;
    BlockTable& view_;
    int rows_ = static_cast<int>(document_.model().blocks.size());
};

} // namespace

BlockTable::BlockTable(Document& document) {
    setObjectName("blocks");
    setAccessibleName("All blocks");
    setModel(new BlockTableModel(document, *this));
    std::vector<TableColumn> columns(block_columns.size(), {{}, Scope::model});
    columns[0].scope = {};
    setItemDelegate(new CellDelegate(document.model(), columns, this));
    setSelectionMode(SingleSelection);
    setEditTriggers(editTriggers() | SelectedClicked);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setIconSize({18, 18});
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(26);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    for (int column = 0; column < std::ssize(block_columns); ++column) {
        if (block_columns[column].is_short) {
            horizontalHeader()->setSectionResizeMode(column, QHeaderView::Interactive);
            setColumnWidth(column, 98);
        }
    }
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, &document](const QModelIndex& current) {
                if (current.isValid() && hasFocus())
                    Q_EMIT block_chosen(std::string(document.model().blocks[current.row()].name));
            });
}

} // namespace takt::ui
