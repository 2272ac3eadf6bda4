#include "ui/data/linked_tables.hpp"

#include "engine/data/table_contents.hpp"
#include "engine/edit/data_tables.hpp"
#include "engine/import/import.hpp"
#include "engine/import/paths.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

namespace takt::ui {
namespace {

QTableWidget* first_rows_of(const DataSheet& sheet) {
    constexpr std::size_t most_rows = 100, most_shown = 20;
    auto* grid = new QTableWidget(static_cast<int>(std::min(sheet.rows(), most_rows)),
                                  static_cast<int>(std::min(sheet.columns.size(), most_shown)));
    for (int column = 0; column < grid->columnCount(); ++column) {
        grid->setHorizontalHeaderItem(column, new QTableWidgetItem(qt(sheet.columns[column].header)));
        for (int row = 0; row < grid->rowCount(); ++row)
            grid->setItem(row, column, new QTableWidgetItem(qt(sheet.columns[column][row])));
    }
    grid->setProperty("look", "framed");
    grid->setAccessibleName("The first steps");
    grid->setEditTriggers({});
    grid->setTabKeyNavigation(false);
    grid->verticalHeader()->hide();
    grid->verticalHeader()->setDefaultSectionSize(25);
    grid->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    grid->horizontalHeader()->setStretchLastSection(true);
    grid->resizeColumnsToContents();
    return grid;
}

} // namespace

void offer_shop(MainWindow& window, const std::filesystem::path& file) {
    try {
        Imported shop = import_shop_tables(file, {});
        const TableContents routings(shop.model, *find_table(shop.model, shop.model.routes_from));
        auto* dialog = new QDialog(&window);
        dialog->setObjectName("shop preview");
        dialog->setWindowTitle("A shop from a spreadsheet");
        dialog->resize(720, 580);
        auto* column = new QVBoxLayout(dialog);
        column->addWidget(plain_label(qt(file.filename().string()), "title"));
        column->addWidget(first_rows_of(routings.sheet()), 1);
        add_lines(*column, shop.notes, "", 8);
        add_lines(*column, shop.warnings, "warning", 3);
        add_dialog_buttons(*dialog, *column, "Make the shop")->setEnabled(true);
        QObject::connect(dialog, &QDialog::accepted, &window,
                         [&window, model = std::move(shop.model)] { window.open_unsaved(model); });
        dialog->open();
    } catch (const InputError& error) {
        window.show_error("The file cannot be used", qt(error.what()));
    }
}

void link_table(MainWindow& window, const std::filesystem::path& file) {
    try {
        std::vector<std::string> sheets = read_sheet_names(file);
        sheets.resize(std::max<std::size_t>(sheets.size(), 1));
        window.document().edit_whole("Link table", [&](Model& model) {
            const std::string path = path_from(model.folder, file);
            const auto is_free = [&](const std::string& sheet) {
                return std::ranges::none_of(model.tables, [&](const DataTable& table) {
                    return table.file == path && table.options["sheet"].text == sheet;
                });
            };
            const auto free = std::ranges::find_if(sheets, is_free);
            const std::string& sheet = free == sheets.end() ? sheets.front() : *free;
            DataTable table{.name = fresh_name(table_names_in(model), sheets.size() > 1 ? sheet : file.stem().string()),
                            .file = path};
            table.options.set("sheet", sheet);
            model.tables.push_back(std::move(table));
        });
        window.show_place({Place::Part::table, window.document().model().tables.back().name});
    } catch (const InputError& error) {
        window.show_error("The file cannot be used", qt(error.what()));
    }
}

} // namespace takt::ui
