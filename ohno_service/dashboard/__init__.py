"""The operator's dashboard, at /admin/, and the metrics."""
