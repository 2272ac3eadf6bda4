#pragma once

#include "ui/canvas/overlay.hpp"
#include "ui/document/document.hpp"
#include "ui/style/theme.hpp"

#include <QWidget>

class QMenu;

namespace takt::ui {

/// Shows the document's diagram, and edits it with the pointer and the keyboard.
class Canvas : public QWidget {
    Q_OBJECT

public:
    explicit Canvas(Document& document, QWidget* parent = nullptr);
    ~Canvas() override;

    const Diagram& diagram() const;

    /// The overlay must stay alive until it is removed or the canvas is gone.
    void add_overlay(Overlay& overlay);
    void remove_overlay(Overlay& overlay);
    /// While an overlay shows a run, cards leave their bodies to it. Otherwise they draw empty lanes and servers.
    void set_live(bool live);
    void set_annotations(Annotations annotations);
    /// The pill at the top left, with a dot in that colour. An empty text hides it.
    void set_status(const QString& text, Role dot = Role::good);

    /// Selects these blocks and brings them into view.
    void reveal(const std::vector<std::string>& blocks);
    /// Lets files that end in `suffix` (such as "csv", in any case) be dropped.
    void accept_files(const QString& suffix, std::function<void(const QString& path, QPointF at)> take);

    double zoom() const;
    /// Keeps the point under `anchor`, a position in the widget, where it is.
    void zoom_to(double zoom, QPointF anchor);
    void pan_by(QPointF pixels);
    void fit();
    QPointF to_diagram(QPointF in_widget) const;
    QPointF to_widget(QPointF in_diagram) const;

Q_SIGNALS:
    /// Cards or wires have changed or moved, also during a drag.
    void diagram_changed();
    /// The moment to add entries. `block` is the one under the pointer, or empty.
    void context_menu_opening(QMenu* menu, const QString& block);
};

} // namespace takt::ui
