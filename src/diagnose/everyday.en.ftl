everyday = Background, in { $length } { $place }: { $parts }.
everyday-on-one-host = on { $host }
everyday-mostly-on-one-host = and mostly on { $host }
everyday-on-hosts = on { COUNT($hosts, "host") }
everyday-store-stalls = { COUNT($count, "slow flush or put", "slow flushes or puts") } (up to { $longest })
everyday-pauses = { COUNT($count, "JVM pause") } (up to { $longest })
everyday-replica-drops = { COUNT($count, "brief ISR drop") }
everyday-attempts = { COUNT($count, "isolated send error") }
