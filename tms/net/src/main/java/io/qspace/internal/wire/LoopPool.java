package io.qspace.internal.wire;

import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Spreads channels over a few event loops. A loop that serves many is seldom asleep, so a call seldom pays to wake it.
 * Each ends with its last channel, and an unused pool has no thread. Thread-safe.
 */
public final class LoopPool {
    private final String threadName;
    private final int size;
    private final List<Member> members = new ArrayList<>();

    private final class Member {
        final Threads thread = new Threads(threadName);
        final Loop loop = new Loop(thread);
        int channels;
    }

    /** A channel, and its place on a loop. */
    public final class Seat {
        private final Member member;
        private final Channel channel;
        private boolean vacated;

        private Seat(Member member, Channel channel) {
            this.member = member;
            this.channel = channel;
        }

        public Channel channel() {
            return channel;
        }

        /** Only a loop can close a channel, so this is due even if the channel is given up unused. */
        public void register() {
            member.loop.register(channel);
        }

        /** Closes the channel, without waiting. */
        @SuppressWarnings("FutureReturnValueIgnored")
        public void vacate() {
            synchronized (LoopPool.this) {
                if (vacated) {
                    return;
                }
                vacated = true;
                if (channel.isRegistered()) {
                    channel.close();
                }
                member.channels--;
                endIfUnused(member);
            }
        }

        /** Returns once the channel is closed and, if it was the loop's last, the thread has ended. Not for the loop. */
        public void vacateAndWait() {
            vacate();
            if (member.loop.isEnding()) {
                member.thread.join();
            } else if (channel.isRegistered()) {
                channel.closeFuture().awaitUninterruptibly();
            }
        }
    }

    public LoopPool(String threadName, int size) {
        this.threadName = threadName;
        this.size = size;
    }

    /**
     * Makes a channel, and seats it on the loop that has fewest.
     *
     * @throws IOException if there is no socket or selector to be had, which may pass
     */
    public Seat seat(Supplier<Channel> channels) throws IOException {
        try {
            return newSeat(channels);
        } catch (ChannelException e) {
            throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
    }

    private synchronized Seat newSeat(Supplier<Channel> channels) {
        // An Error can end a loop before its time.
        members.removeIf(member -> member.loop.isEnding());
        if (members.size() < size) {
            members.add(new Member());
        }
        Member member = Collections.min(members, Comparator.comparingInt(each -> each.channels));
        try {
            Seat seat = new Seat(member, channels.get());
            member.channels++;
            return seat;
        } finally {
            endIfUnused(member);
        }
    }

    private void endIfUnused(Member member) {
        if (member.channels == 0) {
            members.remove(member);
            member.loop.stop();
        }
    }
}
