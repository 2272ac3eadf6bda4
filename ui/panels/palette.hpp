#pragma once

#include "ui/document/document.hpp"

#include <QWidget>

#include <span>

class QLineEdit;
class QListWidget;

namespace takt::ui {

/// The kinds of block, to drag or click, and below them the parts of the model that are not on the canvas.
class Palette : public QWidget {
    Q_OBJECT

public:
    struct Part {
        Place::Part part;
        const char* title;
        /// Null if there is nothing to count.
        std::size_t (*count)(const Model&);
    };
    static std::span<const Part> parts();

    explicit Palette(Document& document);

    /// Highlights its row, if it has one.
    void mark_part(Place::Part part);

Q_SIGNALS:
    /// `component` is empty unless an instance of one is wanted.
    void kind_chosen(takt::BlockKind kind, const std::string& component);
    void refused(const QString& reason);
    void part_chosen(takt::Place::Part part);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void narrow();
    void count();
    void list_components();
    void open_menu(QPoint at);

    Document& document_;
    QLineEdit* search_;
    QListWidget* list_;
    /// Of the rows at the top, below their heading.
    QStringList component_labels_;
};

} // namespace takt::ui
