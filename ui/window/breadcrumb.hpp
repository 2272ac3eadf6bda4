#pragma once

#include "ui/document/document.hpp"

#include <QFrame>

namespace takt::ui {

/// Stands above the diagram while a component is open: the way back out, and at each step the choice of a copy.
class Breadcrumb : public QFrame {
    Q_OBJECT

public:
    explicit Breadcrumb(Document& document);

private:
    void follow();
    void add_way_to(const CopyPath& path, const QString& name);
    void add_copy_choice(std::size_t step, int copies);

    Document& document_;
    /// What it was last built for.
    QString subject_;
};

} // namespace takt::ui
