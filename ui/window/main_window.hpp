#pragma once

#include "ui/canvas/canvas.hpp"
#include "ui/document/document.hpp"
#include "ui/panels/field_hooks.hpp"

#include <QMainWindow>

class QLabel;
class QStackedWidget;
class QTabWidget;
class QToolButton;

namespace takt::ui {

class Inspector;
class ModelFiles;
class NoticeBar;
class ProblemList;

inline constexpr const char* in_any_view = "in any view";
inline constexpr const char* on_the_floor_too = "on the floor too";

/// The workbench: it builds models by itself, and has places to which the other features attach.
///
/// Children of the window are deleted before its document and its canvas.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    enum class Menu { file, edit, view, run, study, help };
    enum class View { diagram, results, floor };
    /// Those of the toolbar stand in this order.
    enum class Slot {
        toolbar_left,
        diagram_tools,
        run_controls,
        replications, ///< this and `exports` are in view with the results
        exports,
        toolbar_right,
        timeline,
        beside_tabs,
        results, ///< the whole of that view
    };

    MainWindow();
    ~MainWindow() override;

    Document& document() { return document_; }
    Canvas& canvas() { return *canvas_; }
    /// The floor while that is in view, and else the canvas.
    Viewport& viewport() { return view_ == View::floor ? *floor_ : *canvas_; }
    Inspector& inspector() { return *inspector_; }
    ModelFiles& files() { return *files_; }

    /// A menu entry. `name` becomes its objectName. In the File menu it goes among the imports and exports.
    /// One of the Edit, View or Run menu turns to the diagram first, unless it has the property `in_any_view`. One of
    /// the Run menu, or with the property `on_the_floor_too`, only leaves the results.
    QAction* add_action(Menu menu, const QString& name, const QString& text, const QKeySequence& shortcut,
                        std::function<void()> act);
    QMenu& menu(Menu menu);
    /// Each slot is a row, filled from the left.
    void add_widget(Slot where, QWidget* widget);
    /// A button that shows the action's iconText, and its icon if it has one.
    QToolButton* add_button(Slot slot, QAction* action);
    /// Tabs stand in the order of their `rank`. Blocks has 80 and Problems 90.
    void add_tab(QWidget* page, const QString& title, int rank);
    void show_tab(QWidget* page);

    /// The first two take the place of the canvas in the Floor view, and `tools` that of the palette.
    void set_floor(Viewport& floor, QWidget& above, QWidget& tools);
    View view() const { return view_; }
    void show_view(View view);

    /// The left of the status bar, while that view is shown. The floor has the diagram's.
    void set_status(View view, const QString& text);
    /// Takes the status's place for a few seconds, as in "Exported 3 files".
    void show_message(const QString& text);
    /// A message box that does not block the caller. All of these texts are plain.
    void show_error(const QString& heading, const QString& text);
    /// Says why something was not done, near where the user is looking.
    void show_refusal(const QString& reason);
    /// Leads to a field: selects its block or opens its table, and puts the cursor in it.
    void show_place(const Place& place);
    void show_problems();
    /// Lists what has stopped a run among the problems.
    void note_fault(const QString& message, const std::vector<std::string>& blocks);

    /// Each asks before unsaved work is lost, and is false if the model was not opened.
    bool open(const QString& path);
    bool open_unsaved(Model model);

    FieldHooks& field_hooks();
    /// `adjust` is given the copy that is about to be written into another folder than `model.folder`, to make its
    /// relative paths start there. The open model keeps its own folder and paths.
    void on_save_elsewhere(std::function<void(Model& model, const std::filesystem::path& folder)> adjust);

Q_SIGNALS:
    void new_window_requested();
    void view_changed();
    void tab_shown(QWidget* page);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* slot(Slot slot) const { return slots_[static_cast<std::size_t>(slot)]; }
    QWidget* build_toolbar();
    QWidget* build_centre();
    QWidget* build_palette();
    void build_tabs();
    void build_status_bar();
    void connect_canvas();
    void show_toolbar();
    /// Turns to the diagram or the floor, whichever was in view last.
    void leave_results();

    Document document_;
    Canvas* canvas_;
    Inspector* inspector_;
    NoticeBar* notices_;
    ModelFiles* files_;
    QTabWidget* tabs_;
    ProblemList* problems_ = nullptr;
    QStackedWidget* views_;
    /// Each has a page for the diagram and one for the floor.
    QStackedWidget* planes_;
    QStackedWidget* toolboxes_;
    Viewport* floor_ = nullptr;
    View view_ = View::diagram;
    QLabel* status_;
    std::array<QString, 2> statuses_;
    /// In the order of Menu and of Slot.
    std::array<QMenu*, 6> menus_{};
    std::array<QWidget*, 9> slots_{};
};

} // namespace takt::ui
