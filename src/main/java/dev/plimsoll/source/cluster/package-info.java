/** Reads a live cluster: kubeconfig, credentials, lists and watches, and the kubelets. */
@NullMarked
package dev.plimsoll.source.cluster;

import org.jspecify.annotations.NullMarked;
