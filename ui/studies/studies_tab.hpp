#pragma once

#include "ui/studies/study_page.hpp"

class QButtonGroup;
class QHBoxLayout;
class QProgressBar;
class QSplitter;
class QStackedWidget;

namespace takt::ui {

/// Holds the pages of the studies, under one row with their names, the progress, Cancel and Export.
class StudiesTab : public QWidget {
    Q_OBJECT

public:
    explicit StudiesTab(MainWindow& window);

    void add_page(StudyPage* page, const QString& title);
    void open(StudyPage* page);
    /// Writes the present page's results, and tells the user if that fails.
    void export_to(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    StudyPage& page() const;
    void show_state();
    void ask_to_export();
    void make_room();
    void keep_room() { height_before_.reset(); }
    void set_panel_height(int height);
    /// The one that parts the canvas from the panel with the tabs.
    QSplitter& splitter() const;

    MainWindow& window_;
    QButtonGroup* names_;
    QHBoxLayout* name_row_;
    QStackedWidget* pages_;
    QLabel* stage_;
    QProgressBar* progress_;
    QPushButton* cancel_;
    QPushButton* export_;
    /// The panel's height before room was made, unless the user has chosen another since.
    std::optional<int> height_before_;
};

} // namespace takt::ui
