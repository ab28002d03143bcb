"""Pictures made from others: tints, nine-slice frames and soft shadows. Later stages take them for any picture."""
