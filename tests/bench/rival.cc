/* The server that a team would write with grpc++: asynchronous, with one thread on one completion
 * queue, and messages in arenas whose first block is kept, so that they allocate nothing. */
#include <cstdio>
#include <memory>
#include <optional>

#include <grpcpp/grpcpp.h>

#include "sixphase/v1/analyzer.grpc.pb.h"
#include "tests/bench/rival_world.h"

namespace v1 = sixphase::v1;
using google::protobuf::Arena;

namespace {

/* It has one operation under way at a time, whose tag it is, and deletes itself at its end. */
class Stream {
  public:
    Stream(v1::Analyzer::AsyncService *service, grpc::ServerCompletionQueue *queue)
        : service_(service), queue_(queue) {
        service->RequestStream(&context_, &stream_, queue, queue, this);
    }

    void proceed(bool ok) {
        if (state_ == FINISHING || (state_ == ACCEPTING && !ok)) {
            delete this;
        } else if (!ok) {
            finish(grpc::Status::OK);
        } else if (state_ == READING) {
            answer();
        } else {
            if (state_ == ACCEPTING) {
                new Stream(service_, queue_);
            }
            read();
        }
    }

  private:
    /* The block grows to fit the largest tick so far. */
    void reset_arena() {
        size_t needed = arena_ ? arena_->SpaceAllocated() : 4096;
        if (needed <= block_size_) {
            arena_->Reset();
            return;
        }
        arena_.reset();
        block_size_ = needed;
        block_.reset(new char[needed]);
        arena_.emplace(block_.get(), needed);
    }

    void read() {
        reset_arena();
        tick_ = Arena::CreateMessage<v1::Tick>(&*arena_);
        state_ = READING;
        stream_.Read(tick_, this);
    }

    void answer() {
        auto *reply = Arena::CreateMessage<v1::TickReply>(&*arena_);
        if (!world_.run(*tick_, reply)) {
            return finish({grpc::INVALID_ARGUMENT, "the core refused a part of the tick"});
        }
        state_ = WRITING;
        stream_.Write(*reply, this);
    }

    void finish(const grpc::Status &status) {
        state_ = FINISHING;
        stream_.Finish(status, this);
    }

    enum {
        ACCEPTING,
        READING,
        WRITING,
        FINISHING
    } state_ = ACCEPTING;
    v1::Analyzer::AsyncService *service_;
    grpc::ServerCompletionQueue *queue_;
    grpc::ServerContext context_;
    grpc::ServerAsyncReaderWriter<v1::TickReply, v1::Tick> stream_{&context_};
    std::unique_ptr<char[]> block_;
    size_t block_size_ = 0;
    std::optional<Arena> arena_;
    v1::Tick *tick_ = nullptr;
    World world_;
};

} // namespace

int main() {
    v1::Analyzer::AsyncService service;
    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
    builder.RegisterService(&service);
    /* No optional filters, no statistics, and a fixed window in place of pings that size it. */
    builder.AddChannelArgument(GRPC_ARG_MINIMAL_STACK, 1);
    builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
    builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
    builder.AddChannelArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 4 << 20);
    std::unique_ptr<grpc::ServerCompletionQueue> queue = builder.AddCompletionQueue();
    std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
    if (!server) {
        return 1;
    }
    std::fprintf(stderr, "event=listening address=127.0.0.1:%d\n", port);

    new Stream(&service, queue.get());
    void *tag = nullptr;
    bool ok = false;
    while (queue->Next(&tag, &ok)) {
        static_cast<Stream *>(tag)->proceed(ok);
    }
}
