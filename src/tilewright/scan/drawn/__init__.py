"""Screenshots of apps that do not exist, in random styles: what the reader learns from and is tested on."""
