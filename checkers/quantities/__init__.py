"""The definitions of quantities. They use no solver, so the verifier can rely on them."""
