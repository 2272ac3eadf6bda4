#include "ui/window/menus.hpp"

#include "engine/edit/structure.hpp"
#include "ui/canvas/image.hpp"
#include "ui/dialogs/decimal_choice.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/image_file.hpp"
#include "ui/panels/inspector.hpp"
#include "ui/panels/palette.hpp"
#include "ui/panels/start_screen.hpp"
#include "ui/style/text.hpp"
#include "ui/window/component_actions.hpp"
#include "ui/window/main_window.hpp"
#include "ui/window/manual.hpp"
#include "ui/window/model_files.hpp"

#include <QActionGroup>
#include <QApplication>
#include <QHBoxLayout>
#include <QMenu>
#include <QSettings>
#include <QTabWidget>
#include <QToolButton>

namespace takt::ui {
namespace {

using Menu = MainWindow::Menu;

QAction* action_named(const MainWindow& window, const char* name) {
    return window.findChild<QAction*>(name, Qt::FindDirectChildrenOnly);
}

void export_diagram(MainWindow& window) {
    const auto write = [&canvas = window.canvas()](const QString& path) {
        export_image(canvas.diagram(), canvas.marks().stale ? Annotations() : canvas.marks().annotations, path);
    };
    if (const QString path = ask_to_write_image(&window, "the diagram", window.files().suggested_path(), write);
        !path.isEmpty())
        window.show_message("Exported " + path);
}

void fill_file_menu(MainWindow& window) {
    ModelFiles& files = window.files();
    QMenu& menu = window.menu(Menu::file);
    window.add_action(Menu::file, "new", "&New", {"Ctrl+N"}, [&] { files.open_model(blank_model(), false); });
    window.add_action(Menu::file, "new window", "New &window", {"Ctrl+Shift+N"},
                      [&] { Q_EMIT window.new_window_requested(); });
    window.add_action(Menu::file, "open", "&Open…", {"Ctrl+O"}, [&] { files.ask_and_open(); });
    QMenu* recent = menu.addMenu("Open &recent");
    QObject::connect(&menu, &QMenu::aboutToShow, recent, [recent, &files] {
        recent->clear();
        for (const QString& path : ModelFiles::recent())
            recent->addAction(QString(path).replace('&', "&&"), &files, [&files, path] { files.open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu* list = menu.addMenu("Open an e&xample");
    for (const Model& model : examples())
        list->addAction(qt(model.name), &files, [&] { files.open_model(model, false); })
            ->setObjectName("example " + qt(model.name));
    menu.addSeparator();
    window.add_action(Menu::file, "save", "&Save", {"Ctrl+S"}, [&] { files.save(); });
    window.add_action(Menu::file, "save as", "Save &as…", {"Ctrl+Shift+S"}, [&] { files.ask_and_save_as(); });
    menu.addSeparator();
    window.add_action(Menu::file, "export diagram", "Export the &diagram…", {"Ctrl+Shift+E"},
                      [&] { export_diagram(window); });
    QAction* end = menu.addSeparator();
    add_decimal_choice(menu);
    menu.addSeparator();
    window.add_action(Menu::file, "close", "&Close the window", {"Ctrl+W"}, [&] { window.close(); });
    window.add_action(Menu::file, "quit", "&Quit", {"Ctrl+Q"}, QApplication::closeAllWindows);
    end->setObjectName(end_of_additions);
}

void add_history_actions(MainWindow& window) {
    QUndoStack& history = window.document().history();
    QAction* undo = window.add_action(Menu::edit, "undo", "&Undo", {"Ctrl+Z"}, [&] { history.undo(); });
    QAction* redo = window.add_action(Menu::edit, "redo", "&Redo", {}, [&] { history.redo(); });
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    undo->setIconText("Undo");
    redo->setIconText("Redo");
    for (QAction* action : {undo, redo})
        action->setProperty(in_any_view, true);
    const auto follow = [=, &history] {
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
        undo->setText("&Undo " + history.undoText().toLower());
        redo->setText("&Redo " + history.redoText().toLower());
    };
    QObject::connect(&history, &QUndoStack::indexChanged, undo, follow);
    follow();
}

void fill_edit_menu(MainWindow& window) {
    Document& document = window.document();
    Canvas& canvas = window.canvas();
    QMenu& menu = window.menu(Menu::edit);
    // These keys mean something else in a table or a text, so they work only on the canvas.
    const auto on_canvas = [&](const char* name, const char* text, const char* keys, std::function<void()> act) {
        QAction* action = window.add_action(Menu::edit, name, text, {keys}, std::move(act));
        action->setShortcutContext(Qt::WidgetShortcut);
        canvas.addAction(action);
        return action;
    };
    const auto needs_selection = [&](QAction* action) {
        action->setEnabled(false);
        QObject::connect(&document, &Document::selection_changed, action,
                         [action, &document] { action->setEnabled(!document.selection().empty()); });
    };

    add_history_actions(window);
    menu.addSeparator();
    needs_selection(on_canvas("cut", "Cu&t", "Ctrl+X", [&] {
        copy_selection(document);
        delete_selection(document);
    }));
    needs_selection(on_canvas("copy", "&Copy", "Ctrl+C", [&] { copy_selection(document); }));
    on_canvas("paste", "&Paste", "Ctrl+V", [&] {
        try {
            paste(document, canvas.pointer_place());
            canvas.reveal_selection();
        } catch (const InputError&) {
            window.show_message("The clipboard holds no blocks.");
        }
    });
    needs_selection(window.add_action(Menu::edit, "duplicate", "D&uplicate", {"Ctrl+D"}, [&] {
        duplicate_selection(document);
        canvas.reveal_selection();
    }));
    needs_selection(on_canvas("delete", "&Delete", "Del", [&] { delete_selection(document); }));
    on_canvas("select all", "Select &all", "Ctrl+A", [&] { document.select(everything_in(document.model())); });
    menu.addSeparator();
    window.add_action(Menu::edit, "add block", "Add a &block…\tTab", {},
                      [&] { canvas.offer_blocks(canvas.placement()); });
    needs_selection(
        window.add_action(Menu::edit, "link", "&Link to…", {"Ctrl+L"}, [&] { canvas.offer_link_targets(); }));
    QAction* measure = on_canvas("measure", "&Measure the time between", "Ctrl+M", [&] {
        record_selection(document);
        canvas.reveal_selection();
    });
    measure->setEnabled(false);
    QObject::connect(&document, &Document::selection_changed, measure, [measure, &document] {
        const std::size_t blocks = document.selection().blocks.size();
        measure->setEnabled(blocks == 1 || blocks == 2);
        measure->setText(blocks == 1 ? "&Measure a value here" : "&Measure the time between");
    });
    needs_selection(on_canvas("rename", "Re&name", "F2", [&] { Q_EMIT canvas.edit_requested(); }));
    window.add_action(Menu::edit, "add note", "Add a n&ote", {"Ctrl+Shift+T"}, [&] {
        add_note(document, canvas.pointer_place());
        Q_EMIT canvas.edit_requested();
    });
    window
        .add_action(Menu::edit, "tidy", "T&idy", {"Ctrl+T"},
                    [&] {
                        tidy(document, canvas.room().size());
                        canvas.fit();
                    })
        ->setToolTip("Lay the blocks out along their flow (Ctrl+T)");
    menu.addSeparator();
    int number = 0; // Alt+8 shows the problems.
    for (const Palette::Part& part : Palette::parts())
        window
            .add_action(Menu::edit, QString(part.title).toLower(), part.title,
                        {QString("Alt+%1").arg(part.part == Place::Part::table ? 9 : ++number)},
                        [&] {
                            window.inspector().show_part(part.part);
                            window.inspector().focus_first();
                        })
            ->setProperty(on_the_floor_too, true);

    QObject::connect(&canvas, &Canvas::context_menu_opening, &window, [&](QMenu* context, const QString& block) {
        const std::vector<const char*> on_block{"rename", "link", "add block", "measure",
                                                "cut",    "copy", "duplicate", "delete"};
        const std::vector<const char*> on_ground{"add block", "add note", "paste", "select all", "tidy", "fit"};
        for (const char* name : !block.isEmpty()               ? on_block
                                : document.selection().empty() ? on_ground
                                                               : std::vector{"add block", "delete"})
            context->addAction(action_named(window, name));
        context->addSeparator();
    });
    menu.addSeparator();
    add_component_actions(window);
}

/// From the canvas to the inspector, the tabs, the palette, and round again.
void focus_next_panel(MainWindow& window) {
    const QWidget* focused = QApplication::focusWidget();
    auto* tabs = window.findChild<QTabWidget*>("tabs");
    if (focused == &window.viewport())
        window.inspector().focus_first();
    else if (window.inspector().isAncestorOf(focused) && tabs->isVisible())
        tabs->setFocus(Qt::TabFocusReason);
    else if (tabs->isAncestorOf(focused))
        window.findChild<QWidget*>(window.view() == MainWindow::View::floor ? "Select" : "palette")
            ->setFocus(Qt::TabFocusReason);
    else
        window.viewport().setFocus();
}

/// In the View menu, and as a switch at the start of the toolbar.
void add_views(MainWindow& window) {
    auto* views = new QActionGroup(&window);
    auto* box = new QFrame;
    set_look(*box, "switch");
    box->setFixedHeight(31);
    auto* row = new QHBoxLayout(box);
    row->setContentsMargins(1, 1, 1, 1);
    row->setSpacing(0);
    const auto add = [&](MainWindow::View view, const char* name, const char* text, const QString& key) {
        QAction* action = window.add_action(Menu::view, name, text, key, [&window, view] { window.show_view(view); });
        action->setProperty(in_any_view, true);
        action->setToolTip(action->iconText() + " (" + key + ')');
        action->setCheckable(true);
        action->setChecked(window.view() == view);
        views->addAction(action);
        QObject::connect(&window, &MainWindow::view_changed, action,
                         [&window, action, view] { action->setChecked(window.view() == view); });
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        set_look(*button, "switch");
        button->setFixedSize(72, 27);
        row->addWidget(button);
    };
    add(MainWindow::View::diagram, "diagram view", "Dia&gram", "F3");
    add(MainWindow::View::floor, "floor view", "F&loor", "Shift+F3");
    add(MainWindow::View::results, "results view", "&Results", "F4");
    window.add_widget(MainWindow::Slot::toolbar_left, box);
    window.menu(Menu::view).addSeparator();
}

void fill_view_menu(MainWindow& window) {
    add_views(window);
    Canvas& canvas = window.canvas();
    const auto zoom_to = [&window](double zoom) { window.viewport().zoom_to(zoom, window.viewport().rect().center()); };
    window
        .add_action(Menu::view, "zoom in", "Zoom &in", {}, [=, &window] { zoom_to(window.viewport().zoom() * 1.25); })
        ->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    window.add_action(Menu::view, "zoom out", "Zoom &out", {"Ctrl+-"},
                      [=, &window] { zoom_to(window.viewport().zoom() / 1.25); });
    window.add_action(Menu::view, "actual size", "&Actual size", {"Ctrl+1"},
                      [=, &window] { zoom_to(window.viewport().actual_zoom()); });
    window.add_action(Menu::view, "fit", "&Fit the model", {"Ctrl+0"}, [&] { window.viewport().fit(); });
    window.add_action(Menu::view, "find", "Find a &block…", {"Ctrl+F"}, [&] { canvas.offer_search(); });
    window.add_action(Menu::view, "next panel", "&Next panel", {"F6"}, [&] { focus_next_panel(window); });
    window.add_action(Menu::view, "show problems", "&Problems", {"Alt+8"}, [&] {
        window.show_problems();
        window.findChild<QWidget*>("problems")->setFocus();
    });
    for (const char* name : {"zoom in", "zoom out", "actual size", "fit", "next panel", "show problems"})
        action_named(window, name)->setProperty(on_the_floor_too, true);
    window.menu(Menu::view).addSeparator();
    QAction* minimap = window.add_action(Menu::view, "minimap", "&Minimap", {"Ctrl+Shift+M"},
                                         [&] { canvas.show_minimap(action_named(window, "minimap")->isChecked()); });
    minimap->setCheckable(true);
    minimap->setChecked(true);
    QAction* dark = window.add_action(Menu::view, "dark theme", "&Dark theme", {"Ctrl+Shift+D"}, [] {
        Theme::instance().apply(!Theme::instance().is_dark());
        QSettings("takt", "takt").setValue("dark", Theme::instance().is_dark());
    });
    dark->setProperty(in_any_view, true);
    dark->setCheckable(true);
    dark->setChecked(Theme::instance().is_dark());
    QObject::connect(&Theme::instance(), &Theme::changed, dark,
                     [dark] { dark->setChecked(Theme::instance().is_dark()); });
}

void fill_help_menu(MainWindow& window) {
    window.add_action(Menu::help, "manual", "&Manual", {"F1"}, [&] { show_manual(window, "README.md"); });
    window.add_action(Menu::help, "tutorial", "Ten-minute &tutorial", {}, [&] { show_manual(window, "tutorial.md"); });
    window.add_action(Menu::help, "keys", "&Keys and gestures", {}, [&] { show_manual(window, "window.md"); });
    window.add_action(Menu::help, "expressions", "&Expressions", {}, [&] { show_manual(window, "expressions.md"); });
    window.menu(Menu::help).addSeparator();
    window.add_action(Menu::help, "about", "&About Takt", {},
                      [&] { ask(&window, "Takt " TAKT_VERSION, "A discrete-event simulator.", {QMessageBox::Close}); });
}

} // namespace

void fill_menus(MainWindow& window) {
    fill_file_menu(window);
    fill_edit_menu(window);
    fill_view_menu(window);
    fill_help_menu(window);
    for (const char* name : {"undo", "redo"})
        window.add_button(MainWindow::Slot::toolbar_left, action_named(window, name));
    window.add_button(MainWindow::Slot::diagram_tools, action_named(window, "tidy"));
}

bool prefers_dark_theme() {
    return QSettings("takt", "takt").value("dark", Theme::instance().is_dark()).toBool();
}

} // namespace takt::ui
