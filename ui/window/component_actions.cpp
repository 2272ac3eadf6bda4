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
    const auto add = [&](const char* name, const char* text, const char* keys, std::function<bool()> applies,
                         std::function<void()> act) {
        QAction* action =
            window.add_action(MainWindow::Menu::edit, name, text, {keys}, [&canvas, act = std::move(act)] {
                try {
                    act();
                } catch (const InputError& refusal) {
                    Q_EMIT canvas.refused(refusal.what());
                }
            });
        const auto follow = [action, applies = std::move(applies)] { action->setEnabled(applies()); };
        QObject::connect(&document, &Document::selection_changed, action, follow);
        follow();
        return action;
    };
    const auto at_least = [&](std::size_t count) {
        return [&document, count] { return document.selection().blocks.size() >= count; };
    };
    const auto has_instance = [&document] { return is_instance_selected(document); };

    QList<QAction*> of_blocks{add("make component", "Make a component", "Ctrl+G", at_least(1),
                                  [&] {
                                      document.edit_and_select("Make a component", [&](Model& model) {
                                          return Selection{.blocks = {make_component(model, document.selection())}};
                                      });
                                      Q_EMIT canvas.edit_requested();
                                  }),
                              add("open component", "Go into t&he component", "Ctrl+Return", has_instance,
                                  [&] { document.go_into(*document.selection().blocks.begin()); }),
                              add("unpack", "Unpac&k", "Ctrl+Shift+G", has_instance,
                                  [&] {
                                      unpack_selection(document);
                                      canvas.reveal_selection();
                                  }),
                              add("add frame", "Put in a &frame", "Ctrl+Shift+B", at_least(1), [&] {
                                  document.edit_and_select("Add frame", [&](Model& model) {
                                      return Selection{.labels = {add_frame(model, document.selection())}};
                                  });
                                  Q_EMIT canvas.edit_requested();
                              })};

    QMenu* lining = window.menu(MainWindow::Menu::edit).addMenu("Lin&e up");
    const auto add_lining = [&](const char* name, const char* text, std::size_t least, auto* change, Line line) {
        QAction* action = add(name, text, "", at_least(least), [&document, change, line] {
            document.edit("Line up", [&](Model& model) { change(model, document.selection(), line); });
        });
        window.menu(MainWindow::Menu::edit).removeAction(action);
        lining->addAction(action);
    };
    add_lining("align row", "In a &row", 2, align, Line::row);
    add_lining("align column", "In a &column", 2, align, Line::column);
    add_lining("space across", "Space evenly &across", 3, space_evenly, Line::row);
    add_lining("space down", "Space evenly &down", 3, space_evenly, Line::column);
    window.add_action(MainWindow::Menu::edit, "bring in", "Brin&g in components…", {},
                      [&] { bring_in_from_a_file(window); });

    QObject::connect(&canvas, &Canvas::context_menu_opening, &window, [&, of_blocks, lining](QMenu* menu) {
        for (QAction* action : of_blocks)
            if (action->isEnabled())
                menu->addAction(action);
        if (document.selection().blocks.size() > 1)
            menu->addAction(lining->menuAction());
        menu->addSeparator();
    });
}

} // namespace takt::ui
