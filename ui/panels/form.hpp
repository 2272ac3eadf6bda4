#pragma once

#include "ui/document/document.hpp"
#include "ui/panels/field_hooks.hpp"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QVBoxLayout;

namespace takt::ui {

/// One page of the inspector: labelled editors that follow the document, each with its problems below it.
class Form : public QWidget {
    Q_OBJECT

public:
    struct Row {
        /// The field's key, as a Place names it.
        std::string key;
        QWidget* editor;
        /// For small buttons at the right of the label.
        QHBoxLayout* beside_label;
        /// For more below the editor.
        QVBoxLayout* below;
        QLabel* problem;
    };

    /// `subject` is what the page is about, without a field. An empty name stands for all of that part.
    Form(Document& document, const FieldHooks& hooks, std::function<Place()> subject);

    Document& document() const { return document_; }
    const Model& model() const { return document_.model(); }
    const FieldHooks& hooks() const { return hooks_; }

    /// `title` is a label or the field of a name.
    void add_heading(const QIcon& icon, QWidget* title, const QString& subtitle);
    Row add_row(const std::string& key, const QString& label, const QString& help, QWidget* editor);
    /// A line above everything else.
    void add_banner(const QString& text);
    void add_widget(QWidget* widget);
    QLabel* add_hint(const QString& text);
    /// A part that folds away. `fill` adds the rows of `keys` when it is first opened. It starts open if it has a
    /// summary, which is empty while its fields have their defaults; `usual` is then shown.
    void add_section(const QString& title, std::vector<std::string> keys, std::function<QString()> summary,
                     std::function<void()> fill, const QString& usual = "none");

    /// Calls `update` now, and after every change of the document.
    void follow(std::function<void()> update);
    void refresh();
    void show_problems();
    /// Puts the cursor in a field.
    void focus(const Place& place);

    /// An edit of the document. If it is refused, it says why and returns false.
    bool edit(const QString& label, const std::function<void(Model&)>& change, const QString& merge_key = {});
    /// Its subject may be gone, so it neither reads nor edits the model any more.
    void retire();
    bool is_retired() const { return retired_; }

Q_SIGNALS:
    void refused(const QString& reason);
    void unfolded(QWidget* section);
    void part_requested(takt::Place::Part part);
    /// For tables, which then go to the place's row.
    void focusing(const takt::Place& place);

private:
    struct Section {
        std::vector<std::string> keys;
        std::function<void()> open;
    };

    Document& document_;
    const FieldHooks& hooks_;
    std::function<Place()> subject_;
    QVBoxLayout* page_;
    /// Where the next row goes.
    QVBoxLayout* column_;
    QLabel* other_problems_;
    std::vector<Row> rows_;
    std::vector<Section> sections_;
    std::vector<std::function<void()>> updates_;
    bool retired_ = false;
};

/// The part on whose page this one is edited.
constexpr Place::Part page_of(Place::Part part) {
    return part == Place::Part::team ? Place::Part::resource : part;
}

/// The widgets that Tab reaches, in the order of the layout.
QWidgetList tab_stops(const QWidget& page);
/// Makes the order of Tab that of the layout, whichever widgets were made first.
void order_tabs(QWidget& page);

} // namespace takt::ui
