#include "ui/application/application.hpp"

int main(int argc, char** argv) {
    return takt::ui::run_application(argc, argv);
}
