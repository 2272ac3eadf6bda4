#pragma once

#include "engine/library/clock.hpp"

#include <coroutine>
#include <exception>
#include <utility>

namespace takt::processes {

class Scheduler;

/// What a coroutine returns to be a process. It does nothing until it is started, or awaited as a sub-process.
class [[nodiscard]] Process {
public:
    struct promise_type;
    using Frame = std::coroutine_handle<promise_type>;

    struct promise_type {
        Scheduler* scheduler = nullptr;
        /// Null unless this is a sub-process.
        Frame caller;

        Process get_return_object() { return Process(Frame::from_promise(*this)); }
        std::suspend_always initial_suspend() const noexcept { return {}; }
        std::suspend_always final_suspend() const noexcept { return {}; }
        void return_void() const {}
        void unhandled_exception() const;
    };

    Process(Process&& other) noexcept : frame_(std::exchange(other.frame_, {})) {}
    Process& operator=(Process&& other) noexcept {
        std::swap(frame_, other.frame_);
        return *this;
    }
    ~Process() {
        if (frame_)
            frame_.destroy();
    }

    /// Hands the coroutine over to a scheduler.
    Frame release() {
        if (!frame_)
            throw library::Misuse("The process has already been started.");
        return std::exchange(frame_, {});
    }

private:
    explicit Process(Frame frame) : frame_(frame) {}

    Frame frame_;
};

} // namespace takt::processes
