#include "ui/data/install.hpp"

#include "engine/edit/layout.hpp"
#include "engine/import/gpss/gpss.hpp"
#include "engine/import/paths.hpp"
#include "ui/data/arrivals_dialog.hpp"
#include "ui/data/file_tracker.hpp"
#include "ui/data/fit_dialog.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/data/gpss_import.hpp"
#include "ui/data/linked_tables.hpp"
#include "ui/data/replay.hpp"
#include "ui/style/text.hpp"
#include "ui/window/model_files.hpp"

#include <QClipboard>
#include <QGuiApplication>

namespace takt::ui {
namespace {

void open_fit_dialog(MainWindow& window, const QString& accept_text,
                     const std::function<void(const std::string&)>& accept) {
    auto* dialog = new FitDialog(window.document().model(), accept_text, &window);
    QObject::connect(dialog, &QDialog::accepted, &window, [dialog, accept] { accept(dialog->expression()); });
    dialog->open();
}

/// False if the file is no GPSS program.
bool take_program(MainWindow& window, const QString& path) {
    const bool is_program = !path.endsWith(".takt") && is_gpss_program(path.toStdString());
    if (is_program)
        import_program(window, path.toStdString());
    return is_program;
}

void take_dropped_file(MainWindow& window, const QString& path, QPointF at) {
    if (take_program(window, path))
        return;
    const Model& model = window.document().model();
    if (model.blocks.empty() && has_routings(path.toStdString()))
        return offer_shop(window, path.toStdString());
    if (path.endsWith(".fjs", Qt::CaseInsensitive))
        return import_into(window, path.toStdString());
    const Size card = card_size(BlockKind::generator);
    for (const Block& block : model.blocks) {
        const Position corner = model.layout.at(block.name);
        if (block.kind == BlockKind::generator && QRectF(corner.x, corner.y, card.width, card.height).contains(at))
            return void(feed_generator_from(window, path.toStdString(), block.name));
    }
    add_generator_from(window, path.toStdString(), {at.x() - card.width / 2, at.y() - card.height / 2});
}

} // namespace

void install_data_tools(MainWindow& window) {
    using Menu = MainWindow::Menu;
    new FileTracker(window);
    window.on_save_elsewhere(move_to_folder);
    window.files().import_instead = [&window](const QString& path) { return take_program(window, path); };
    for (const char* suffix : {"csv", "tsv", "txt", "xlsx", "xlsm", "ods", "xes", "gz", "fjs", "gps", "gpss"})
        window.canvas().accept_files(
            suffix, [&window](const QString& path, QPointF at) { take_dropped_file(window, path, at); });

    window.field_hooks().data_file_editor = [&window](const std::string& block) {
        return make_data_file_editor(window, block);
    };
    window.field_hooks().count_rates = [&window](const std::string& block) {
        ask_for_data_file(
            &window, "Count the rates in a file", window.document().model().folder,
            [&window, block](const auto& file) { feed_generator_from(window, file, block).count_rates(); });
    };
    window.field_hooks().fit_to_data = [&window](const std::function<void(const std::string&)>& accept) {
        open_fit_dialog(window, "Use in the field", accept);
    };

    window.add_action(
        Menu::file, "import", "&Import a shop, log, table or GPSS program…", QKeySequence("Ctrl+I"), [&window] {
            ask_for_data_file(
                &window, "Import a shop, a log, a table of time or a GPSS program", window.document().model().folder,
                [&window](const auto& file) { import_into(window, file); }, true);
        });
    window.add_action(Menu::file, "add_arrivals", "Add arrivals from a &file…", QKeySequence("Ctrl+Shift+I"),
                      [&window] {
                          ask_for_data_file(&window, "Arrivals from a file", window.document().model().folder,
                                            [&window](const auto& file) {
                                                const QPointF at = window.canvas().to_diagram({60, 80});
                                                add_generator_from(window, file, {at.x(), at.y()});
                                            });
                      });
    window.add_action(Menu::file, "link_table", "&Link a table in a file…", {}, [&window] {
        ask_for_data_file(&window, "Link a table", window.document().model().folder,
                          [&window](const auto& file) { link_table(window, file); });
    });
    window.add_action(Menu::study, "fit_distribution", "&Fit a distribution…", QKeySequence("Ctrl+Shift+F"), [&window] {
        open_fit_dialog(window, "Copy expression", [&window](const std::string& expression) {
            QGuiApplication::clipboard()->setText(qt(expression));
            window.show_message("Copied. Paste it into any time field.");
        });
    });
}

} // namespace takt::ui
