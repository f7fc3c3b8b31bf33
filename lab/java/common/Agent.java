package com.example.apm;

import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.concurrent.Callable;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * Runs in every observed JVM and logs nothing. It is steered by files in a folder that is not collected:
 *
 * <ul>
 *   <li>To "pauses" it appends each standstill of the JVM: start, end and milliseconds of GC.
 *   <li>While "heap" exists it keeps memory alive. The file holds MB to keep and MB to replace each second.
 *   <li>When "leak" appears it leaks for good. The file holds "heap" or "direct", and MB a second.
 *   <li>When "count" appears it writes Kafka's total of Metadata requests to "metadata".
 * </ul>
 */
public final class Agent {
    private static final Path FOLDER = Paths.get("/srv/lab");
    private static final int NODE_BYTES = 24;
    private static final int NODES_PER_MB = (1 << 20) / NODE_BYTES;
    private static final int PAGE = 4096;
    private static final int PAGES_PER_MB = (1 << 20) / PAGE;
    private static final int TICK_MS = 25;
    /** Below the 200 ms at which RocketMQ sheds requests, and above scheduling noise. */
    private static final int PAUSE_MS = 150;
    /** Longer than a Kafka broker needs to rejoin between two full collections. */
    private static final int BETWEEN_FULL_COLLECTIONS_MS = 20_000;
    private static volatile Object sink;

    /** G1 cannot copy a linked list in parallel. */
    private static final class Node {
        final Node next;
        /** Brings a node to NODE_BYTES. */
        long padding;

        Node(Node next) {
            this.next = next;
        }
    }

    public static void premain(String arguments) {
        daemon("apm-sampler", Agent::witnessPauses);
        daemon("apm-aggregator", Agent::obey);
    }

    private static void daemon(String name, Callable<Void> task) {
        Thread thread = new Thread(() -> {
            try {
                task.call();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
    }

    private static Void witnessPauses() throws IOException, InterruptedException {
        long before = System.currentTimeMillis();
        long collectedBefore = millisCollecting();
        while (true) {
            Thread.sleep(TICK_MS);
            long collected = millisCollecting();
            long now = System.currentTimeMillis();
            if (now - before >= PAUSE_MS + TICK_MS) {
                // The pause may have begun between the two readings.
                collected = millisCollecting();
                String row = before + " " + now + " " + (collected - collectedBefore);
                Files.write(FOLDER.resolve("pauses"), Collections.singleton(row),
                    StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
            before = now;
            collectedBefore = collected;
        }
    }

    private static long millisCollecting() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
            .mapToLong(GarbageCollectorMXBean::getCollectionTime).sum();
    }

    private static Void obey() throws IOException, InterruptedException, JMException {
        while (true) {
            Thread.sleep(250);
            if (Files.exists(FOLDER.resolve("count"))) {
                Files.write(FOLDER.resolve("metadata"), Collections.singleton(Long.toString(metadataRequests())));
                Files.delete(FOLDER.resolve("count"));
            }
            if (Files.exists(FOLDER.resolve("leak"))) {
                leak(FOLDER.resolve("leak"));
            }
            if (Files.exists(FOLDER.resolve("heap"))) {
                fillHeap(FOLDER.resolve("heap"));
            }
        }
    }

    private static void fillHeap(Path order) throws IOException, InterruptedException {
        String[] numbers = Files.readAllLines(order).get(0).split(" ");
        int retainMb = Integer.parseInt(numbers[0]);
        int mbPerSecond = Integer.parseInt(numbers[1]);
        Deque<Node> retained = new ArrayDeque<>();
        while (Files.exists(order)) {
            Node head = null;
            for (int i = 0; i < NODES_PER_MB; i++) {
                head = new Node(head);
            }
            retained.addLast(head);
            if (retained.size() > retainMb) {
                retained.removeFirst();
            }
            if (mbPerSecond > 0) {
                Thread.sleep(1000 / mbPerSecond);
            } else if (retained.size() == retainMb) {
                askForTooMuch();
                Thread.sleep(BETWEEN_FULL_COLLECTIONS_MS);
            }
        }
    }

    /** Never returns, and hides its own errors, so that any that is logged is the server's. */
    private static void leak(Path order) throws IOException, InterruptedException {
        String[] words = Files.readAllLines(order).get(0).split(" ");
        boolean onHeap = words[0].equals("heap");
        int mbPerSecond = Integer.parseInt(words[1]);
        // The next process on this host must not find the order.
        Files.delete(order);
        while (true) {
            try {
                for (int i = 0; i < PAGES_PER_MB / 4; i++) {
                    sink = new Object[] {sink, onHeap ? new byte[PAGE] : ByteBuffer.allocateDirect(PAGE)};
                }
            } catch (OutOfMemoryError full) {
                Thread.sleep(1000);
            }
            Thread.sleep(1000 / 4 / mbPerSecond);
        }
    }

    /** The JVM runs full collections before it refuses. */
    private static void askForTooMuch() {
        try {
            sink = new long[(int) (Runtime.getRuntime().maxMemory() / 3 / Long.BYTES)];
        } catch (OutOfMemoryError expected) {
            sink = null;
        }
    }

    private static long metadataRequests() throws JMException {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName pattern = new ObjectName("kafka.network:type=RequestMetrics,name=RequestsPerSec,request=Metadata,*");
        long total = 0;
        for (ObjectName name : server.queryNames(pattern, null)) {
            total += (Long) server.getAttribute(name, "Count");
        }
        return total;
    }
}
