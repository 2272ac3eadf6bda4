#include "ui/window/component_actions.hpp"

#include "engine/components/packing.hpp"
#include "engine/edit/arrange.hpp"
#include "engine/import/paths.hpp"
#include "engine/io/model_file.hpp"
#include "engine/study/diagnosis.hpp"
#include "ui/style/text.hpp"
#include "ui/window/main_window.hpp"
#include "ui/window/model_files.hpp"

#include <QFileDialog>
#include <QMenu>

namespace takt::ui {
namespace {

void bring_in_from_a_file(MainWindow& window) {
    const QString path =
        QFileDialog::getOpenFileName(&window, "Bring in the components of a model",
                                     QFileInfo(window.files().suggested_path()).path(), "Takt models (*.takt)");
    if (path.isEmpty())
        return;
    try {
        Model other = load_model(path.toStdString());
        move_to_folder(other, window.document().whole().folder);
        std::vector<std::string> added;
        window.document().edit_whole("Bring in components",
                                     [&](Model& model) { added = bring_in_components(model, other); });
        window.show_message(added.empty() ? "This model has those components already."
                                          : "Now in the palette: " + qt(listed(added)) + '.');
    } catch (const InputError& error) {
        window.show_error("The components cannot be brought in", error.what());
    }
}

bool is_instance_selected(const Document& document) {
    const auto& blocks = document.selection().blocks;
    return blocks.size() == 1 && document.model().block(*blocks.begin())->kind == BlockKind::component;
}

} // namespace

void add_component_actions(MainWindow& window) {
    Document& document = window.document();
    Canvas& canvas = window.canvas();
    // The Edit menu must fit a small screen, so these stand in menus of their own.
    QMenu& edit = window.menu(MainWindow::Menu::edit);
    QMenu* components = edit.addMenu("Components");
    QMenu* arranging = edit.addMenu("Arran&ge");
    const auto add = [&](QMenu* menu, const char* name, const char* text, const char* keys,
                         const std::function<bool()>& applies, const std::function<void()>& act) {
        QAction* action = window.add_action(MainWindow::Menu::edit, name, text, {keys}, [&canvas, act] {
            try {
                act();
            } catch (const InputError& refusal) {
                Q_EMIT canvas.refused(refusal.what());
            }
        });
        edit.removeAction(action);
        menu->addAction(action);
        const auto follow = [action, applies] { action->setEnabled(applies()); };
        QObject::connect(&document, &Document::selection_changed, action, follow);
        follow();
        return action;
    };
    const auto at_least = [&](std::size_t count) {
        return [&document, count] { return document.selection().blocks.size() >= count; };
    };
    const auto has_instance = [&document] { return is_instance_selected(document); };

    add(components, "make component", "&Make a component", "Ctrl+G", at_least(1), [&] {
        document.edit_and_select("Make a component", [&](Model& model) {
            return Selection{.blocks = {make_component(model, document.selection())}};
        });
        Q_EMIT canvas.edit_requested();
    });
    add(components, "open component", "&Go into the component", "Ctrl+Return", has_instance,
        [&] { document.go_into(*document.selection().blocks.begin()); });
    add(components, "unpack", "Unpac&k", "Ctrl+Shift+G", has_instance, [&] {
        unpack_selection(document);
        canvas.reveal_selection();
    });
    const QList<QAction*> of_blocks = components->actions();
    add(components, "bring in", "&Bring in from another model…", "", at_least(0),
        [&] { bring_in_from_a_file(window); });

    add(arranging, "add frame", "Put in a &frame", "Ctrl+Shift+B", at_least(1), [&] {
        document.edit_and_select(
            "Add frame", [&](Model& model) { return Selection{.labels = {add_frame(model, document.selection())}}; });
        Q_EMIT canvas.edit_requested();
    });
    const auto lining = [&document](auto* change, Line line) {
        return [&document, change, line] {
            document.edit("Line up", [&](Model& model) { change(model, document.selection(), line); });
        };
    };
    add(arranging, "align row", "Align in a &row", "", at_least(2), lining(align, Line::row));
    add(arranging, "align column", "Align in a &column", "", at_least(2), lining(align, Line::column));
    add(arranging, "space across", "Space evenly &across", "", at_least(3), lining(space_evenly, Line::row));
    add(arranging, "space down", "Space evenly &down", "", at_least(3), lining(space_evenly, Line::column));

    QObject::connect(&canvas, &Canvas::context_menu_opening, &window, [&document, of_blocks, arranging](QMenu* menu) {
        for (QAction* action : of_blocks)
            if (action->isEnabled())
                menu->addAction(action);
        if (!document.selection().blocks.empty())
            menu->addAction(arranging->menuAction());
        menu->addSeparator();
    });
}

} // namespace takt::ui
